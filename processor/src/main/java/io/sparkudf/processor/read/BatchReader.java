package io.sparkudf.processor.read;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.BatchKind;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Reads one method's {@code batchSize} and {@code concurrency}, and finds the types of one row in
 * the lists and the {@code CompletionStage} that it declares.
 */
final class BatchReader {
  private final ExecutableElement method;
  private final Scope scope;
  private final Reporter reporter;
  private final int batchSize;
  private final int concurrency;
  private final List<BatchKind.Sequence> columnLists = new ArrayList<>();
  private boolean isAsynchronous;

  BatchReader(ExecutableElement method, Scope scope, Reporter reporter) {
    this.method = method;
    this.scope = scope;
    this.reporter = reporter;
    AnnotationValues values = Annotations.valuesOf(method, Names.SPARK_UDF).orElseThrow();
    this.batchSize = values.get("batchSize", Integer.class);
    this.concurrency = values.get("concurrency", Integer.class);
  }

  /** Reports the mistakes that belong to no single type. {@code called} is what each row calls. */
  void check(ExecutableElement called) {
    Origin origin = reporter.at(method);
    if (batchSize < 0 || batchSize > Limits.BATCH_SIZE) {
      origin.report(Message.BAD_BATCH_SIZE, batchSize, Limits.BATCH_SIZE);
    }
    if (concurrency < 0 || concurrency > Limits.CONCURRENCY) {
      origin.report(Message.BAD_CONCURRENCY, concurrency, Limits.CONCURRENCY);
    }
    if (batchSize > 0 && (called.getParameters().isEmpty() || called.isVarArgs())) {
      origin.report(
          Message.BATCH_WITHOUT_COLUMNS,
          method.getSimpleName(),
          called.isVarArgs() ? "varargs" : "no column");
    }
  }

  /** Returns what one row gives a parameter, or null if that was reported on {@code user}. */
  @Nullable TypeMirror columnOfOneRow(TypeMirror declared, Element user, String subject) {
    if (batchSize <= 0) {
      return declared;
    }
    columnLists.add(
        declared.getKind() == TypeKind.ARRAY ? BatchKind.Sequence.ARRAY : BatchKind.Sequence.LIST);
    return elementOf(declared, user, subject);
  }

  /** Returns what one row gets of a result, or null if that was reported. */
  @Nullable TypeMirror resultOfOneRow(TypeMirror declared) {
    TypeMirror value = declared;
    TypeElement stage = scope.elements().getTypeElement(CompletionStage.class.getName());
    if (declared.getKind() == TypeKind.DECLARED
        && scope.types().isSubtype(declared, scope.types().erasure(stage.asType()))) {
      isAsynchronous = true;
      if (concurrency == 0) {
        reporter.at(method).report(Message.STAGE_WITHOUT_CONCURRENCY, method.getSimpleName());
      }
      value = valueOf((DeclaredType) declared, stage);
    }
    return value == null || batchSize <= 0 || value.getKind() == TypeKind.VOID
        ? value
        : elementOf(TypeMirrors.bound(value, false), method, "The result");
  }

  boolean takesLists() {
    return batchSize > 0;
  }

  /** Returns whether the method has a {@code batchSize} or a {@code concurrency}. */
  boolean applies() {
    return batchSize > 0 || concurrency > 0;
  }

  /** Returns the kind, once the columns and the result have been read. */
  BatchKind kind() {
    return new BatchKind(batchSize, concurrency, List.copyOf(columnLists), isAsynchronous);
  }

  private @Nullable TypeMirror valueOf(DeclaredType type, TypeElement stage) {
    ExecutableElement toFuture =
        ElementFilter.methodsIn(stage.getEnclosedElements()).stream()
            .filter(each -> each.getSimpleName().contentEquals("toCompletableFuture"))
            .findFirst()
            .orElseThrow();
    TypeMirror future = ((ExecutableType) scope.types().asMemberOf(type, toFuture)).getReturnType();
    return onlyArgumentOf((DeclaredType) future, type, method, "The result");
  }

  private @Nullable TypeMirror elementOf(TypeMirror type, Element user, String subject) {
    if (type instanceof ArrayType array) {
      return array.getComponentType();
    }
    if (type instanceof DeclaredType declared
        && TypeMirrors.classNameOf(declared).equals(List.class.getName())) {
      return onlyArgumentOf(declared, declared, user, subject);
    }
    TypeName name = TypeName.get(type);
    reporter.at(user).report(Message.BATCH_NEEDS_LISTS, subject, name, name.box());
    return null;
  }

  private @Nullable TypeMirror onlyArgumentOf(
      DeclaredType type, DeclaredType written, Element user, String subject) {
    if (type.getTypeArguments().isEmpty()) {
      reporter.at(user).report(Message.RAW_TYPE, subject, written.asElement());
      return null;
    }
    return type.getTypeArguments().get(0);
  }
}
