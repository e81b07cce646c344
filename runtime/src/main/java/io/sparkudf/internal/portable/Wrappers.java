package io.sparkudf.internal.portable;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF10;
import org.apache.spark.sql.api.java.UDF11;
import org.apache.spark.sql.api.java.UDF12;
import org.apache.spark.sql.api.java.UDF13;
import org.apache.spark.sql.api.java.UDF14;
import org.apache.spark.sql.api.java.UDF15;
import org.apache.spark.sql.api.java.UDF16;
import org.apache.spark.sql.api.java.UDF17;
import org.apache.spark.sql.api.java.UDF18;
import org.apache.spark.sql.api.java.UDF19;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF20;
import org.apache.spark.sql.api.java.UDF21;
import org.apache.spark.sql.api.java.UDF22;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.api.java.UDF4;
import org.apache.spark.sql.api.java.UDF5;
import org.apache.spark.sql.api.java.UDF6;
import org.apache.spark.sql.api.java.UDF7;
import org.apache.spark.sql.api.java.UDF8;
import org.apache.spark.sql.api.java.UDF9;
import org.jspecify.annotations.Nullable;

/**
 * A {@code UDFn} of each arity. A generated wrapper only gives the type arguments: were it to
 * declare {@code call} itself, a wrong value would fail in a bridge's cast, without our message.
 */
public final class Wrappers {
  private static final List<Function<PortableCall, Wrapper>> BY_ARITY =
      Arrays.asList(
          Of0::new, Of1::new, Of2::new, Of3::new, Of4::new, Of5::new, Of6::new, Of7::new, Of8::new,
          Of9::new, Of10::new, Of11::new, Of12::new, Of13::new, Of14::new, Of15::new, Of16::new,
          Of17::new, Of18::new, Of19::new, Of20::new, Of21::new, Of22::new);

  private Wrappers() {}

  static Wrapper of(int arity, PortableCall call) {
    return BY_ARITY.get(arity).apply(call);
  }

  public static class Of0<R> extends Wrapper implements UDF0<R> {
    private static final long serialVersionUID = 1L;

    protected Of0(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call() {
      return apply();
    }
  }

  public static class Of1<A, R> extends Wrapper implements UDF1<A, R> {
    private static final long serialVersionUID = 1L;

    protected Of1(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a) {
      return apply(a);
    }
  }

  public static class Of2<A, B, R> extends Wrapper implements UDF2<A, B, R> {
    private static final long serialVersionUID = 1L;

    protected Of2(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b) {
      return apply(a, b);
    }
  }

  public static class Of3<A, B, C, R> extends Wrapper implements UDF3<A, B, C, R> {
    private static final long serialVersionUID = 1L;

    protected Of3(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c) {
      return apply(a, b, c);
    }
  }

  public static class Of4<A, B, C, D, R> extends Wrapper implements UDF4<A, B, C, D, R> {
    private static final long serialVersionUID = 1L;

    protected Of4(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d) {
      return apply(a, b, c, d);
    }
  }

  public static class Of5<A, B, C, D, E, R> extends Wrapper implements UDF5<A, B, C, D, E, R> {
    private static final long serialVersionUID = 1L;

    protected Of5(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e) {
      return apply(a, b, c, d, e);
    }
  }

  public static class Of6<A, B, C, D, E, F, R> extends Wrapper
      implements UDF6<A, B, C, D, E, F, R> {
    private static final long serialVersionUID = 1L;

    protected Of6(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f) {
      return apply(a, b, c, d, e, f);
    }
  }

  public static class Of7<A, B, C, D, E, F, G, R> extends Wrapper
      implements UDF7<A, B, C, D, E, F, G, R> {
    private static final long serialVersionUID = 1L;

    protected Of7(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g) {
      return apply(a, b, c, d, e, f, g);
    }
  }

  public static class Of8<A, B, C, D, E, F, G, H, R> extends Wrapper
      implements UDF8<A, B, C, D, E, F, G, H, R> {
    private static final long serialVersionUID = 1L;

    protected Of8(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g, H h) {
      return apply(a, b, c, d, e, f, g, h);
    }
  }

  public static class Of9<A, B, C, D, E, F, G, H, I, R> extends Wrapper
      implements UDF9<A, B, C, D, E, F, G, H, I, R> {
    private static final long serialVersionUID = 1L;

    protected Of9(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g, H h, I i) {
      return apply(a, b, c, d, e, f, g, h, i);
    }
  }

  public static class Of10<A, B, C, D, E, F, G, H, I, J, R> extends Wrapper
      implements UDF10<A, B, C, D, E, F, G, H, I, J, R> {
    private static final long serialVersionUID = 1L;

    protected Of10(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j) {
      return apply(a, b, c, d, e, f, g, h, i, j);
    }
  }

  public static class Of11<A, B, C, D, E, F, G, H, I, J, K, R> extends Wrapper
      implements UDF11<A, B, C, D, E, F, G, H, I, J, K, R> {
    private static final long serialVersionUID = 1L;

    protected Of11(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k) {
      return apply(a, b, c, d, e, f, g, h, i, j, k);
    }
  }

  public static class Of12<A, B, C, D, E, F, G, H, I, J, K, L, R> extends Wrapper
      implements UDF12<A, B, C, D, E, F, G, H, I, J, K, L, R> {
    private static final long serialVersionUID = 1L;

    protected Of12(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l);
    }
  }

  public static class Of13<A, B, C, D, E, F, G, H, I, J, K, L, M, R> extends Wrapper
      implements UDF13<A, B, C, D, E, F, G, H, I, J, K, L, M, R> {
    private static final long serialVersionUID = 1L;

    protected Of13(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m);
    }
  }

  public static class Of14<A, B, C, D, E, F, G, H, I, J, K, L, M, N, R> extends Wrapper
      implements UDF14<A, B, C, D, E, F, G, H, I, J, K, L, M, N, R> {
    private static final long serialVersionUID = 1L;

    protected Of14(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n);
    }
  }

  public static class Of15<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, R> extends Wrapper
      implements UDF15<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, R> {
    private static final long serialVersionUID = 1L;

    protected Of15(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o);
    }
  }

  public static class Of16<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, R> extends Wrapper
      implements UDF16<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, R> {
    private static final long serialVersionUID = 1L;

    protected Of16(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
    }
  }

  public static class Of17<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> extends Wrapper
      implements UDF17<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> {
    private static final long serialVersionUID = 1L;

    protected Of17(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p, Q q) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q);
    }
  }

  public static class Of18<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, R> extends Wrapper
      implements UDF18<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, R> {
    private static final long serialVersionUID = 1L;

    protected Of18(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p, Q q, S s) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, s);
    }
  }

  public static class Of19<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, R>
      extends Wrapper implements UDF19<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, R> {
    private static final long serialVersionUID = 1L;

    protected Of19(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a,
        B b,
        C c,
        D d,
        E e,
        F f,
        G g,
        H h,
        I i,
        J j,
        K k,
        L l,
        M m,
        N n,
        O o,
        P p,
        Q q,
        S s,
        T t) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, s, t);
    }
  }

  public static class Of20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, R>
      extends Wrapper
      implements UDF20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, R> {
    private static final long serialVersionUID = 1L;

    protected Of20(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a,
        B b,
        C c,
        D d,
        E e,
        F f,
        G g,
        H h,
        I i,
        J j,
        K k,
        L l,
        M m,
        N n,
        O o,
        P p,
        Q q,
        S s,
        T t,
        U u) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, s, t, u);
    }
  }

  public static class Of21<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, V, R>
      extends Wrapper
      implements UDF21<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, V, R> {
    private static final long serialVersionUID = 1L;

    protected Of21(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a,
        B b,
        C c,
        D d,
        E e,
        F f,
        G g,
        H h,
        I i,
        J j,
        K k,
        L l,
        M m,
        N n,
        O o,
        P p,
        Q q,
        S s,
        T t,
        U u,
        V v) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, s, t, u, v);
    }
  }

  public static class Of22<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, V, W, R>
      extends Wrapper
      implements UDF22<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, S, T, U, V, W, R> {
    private static final long serialVersionUID = 1L;

    protected Of22(PortableCall call) {
      super(call);
    }

    @Override
    public final @Nullable R call(
        A a,
        B b,
        C c,
        D d,
        E e,
        F f,
        G g,
        H h,
        I i,
        J j,
        K k,
        L l,
        M m,
        N n,
        O o,
        P p,
        Q q,
        S s,
        T t,
        U u,
        V v,
        W w) {
      return apply(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, s, t, u, v, w);
    }
  }
}
