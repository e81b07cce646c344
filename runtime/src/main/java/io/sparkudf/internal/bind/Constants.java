package io.sparkudf.internal.bind;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Member;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of a function's set-up. Equal constants make equal calls. */
public interface Constants extends Serializable {
  /** A copy of the Java values, which one instance will own. */
  @Nullable Object[] open(Body body) throws Throwable;

  /** The form in which the given values travel. It must be neither changed nor shown. */
  byte[] bytes();

  /** Each value in a few characters, for the plan; none unless the query's text shows them. */
  List<String> labels();

  /** Whether they came from Java or Python, so that not even a result of theirs may be shown. */
  boolean areHidden();

  /** Whether a helper has left out a constant that this overload takes. */
  default boolean usesDefault(Body body) {
    return false;
  }

  /** The problem with a NULL among constants, whether SQL or Java gave it. */
  static String refusedNull(Stream<Member> suspects) {
    return suspects
        .map(Member::name)
        .collect(
            joining(" or ", "constant ", " is or holds a NULL that its Java type cannot take."));
  }
}
