package io.sparkudf.internal.direct;

import io.sparkudf.internal.call.Constants;
import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.conversion.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.Option;

/**
 * A call as the user wrote it, which is what the analyser sees. The optimiser's first step replaces
 * it with the {@link MethodCall} of the overload that fits.
 *
 * <p>Being aware of the time zone, it is handed the session's settings during analysis, however
 * long before that its column was made.
 */
final class UdfCall extends JavaExpression
    implements RuntimeReplaceable, TimeZoneAwareExpression, UserDefinedExpression {
  private static final long serialVersionUID = 1L;

  private final SqlFunction function;

  /** The name of each argument, or null for a positional one. */
  private final @Nullable String[] names;

  private final @Nullable Settings settings;
  private final @Nullable String refusal;
  private transient @Nullable Resolution resolution;

  private UdfCall(
      SqlFunction function,
      List<Expression> arguments,
      @Nullable String[] names,
      @Nullable Settings settings,
      @Nullable String refusal) {
    super(arguments);
    this.function = function;
    this.names = names;
    this.settings = settings;
    this.refusal = refusal;
  }

  static UdfCall ofHelper(SqlFunction function, List<Expression> columns) {
    return new UdfCall(function, columns, new String[columns.size()], null, null);
  }

  /** A call that the analyser has found; with a {@code refusal}, one that it must reject. */
  static UdfCall ofSql(SqlFunction function, List<Expression> written, @Nullable String refusal) {
    List<Expression> arguments = new ArrayList<>(written);
    @Nullable String[] names = new String[written.size()];
    for (int i = 0; i < names.length; i++) {
      if (written.get(i) instanceof NamedArgumentExpression) {
        NamedArgumentExpression named = (NamedArgumentExpression) written.get(i);
        names[i] = named.key();
        arguments.set(i, named.value());
      }
    }
    return new UdfCall(function, arguments, names, enterAnalysis(), refusal);
  }

  /** Reads the settings of the query being analysed, and readies its session's optimiser. */
  private static Settings enterAnalysis() {
    LateRule.install();
    return currentSettings();
  }

  private static Settings currentSettings() {
    SQLConf conf = SQLConf.get();
    return new Settings(conf::getConfString, conf.sessionLocalTimeZone());
  }

  @Override
  Expression with(List<Expression> newArguments) {
    return new UdfCall(function, newArguments, names, settings, refusal);
  }

  @Override
  public Option<String> timeZoneId() {
    return Option.apply(settings == null ? null : settings.zoneName());
  }

  @Override
  public TimeZoneAwareExpression withTimeZone(String sessionZone) {
    return new UdfCall(function, arguments, names, enterAnalysis(), refusal);
  }

  private Resolution resolution() {
    Resolution known = resolution;
    if (known == null) {
      known =
          refusal != null
              ? Resolution.refused(refusal)
              : Resolution.of(
                  function, arguments, names, settings != null ? settings : currentSettings());
      resolution = known;
    }
    return known;
  }

  @Override
  public boolean resolved() {
    return settings != null && super.resolved();
  }

  @Override
  public TypeCheckResult checkInputDataTypes() {
    String problem = resolution().problem();
    return problem == null
        ? TypeCheckResult.TypeCheckSuccess$.MODULE$
        : new TypeCheckResult.TypeCheckFailure(function.refusal(problem));
  }

  @Override
  public Expression replacement() {
    return resolution().binding().narrowedCall();
  }

  @Override
  public Expression canonicalized() {
    return resolved() ? resolution().binding().call().canonicalized() : super.canonicalized();
  }

  @Override
  public DataType dataType() {
    return signature().result().sqlType();
  }

  @Override
  public boolean nullable() {
    return !resolved() || resolution().binding().call().nullable();
  }

  @Override
  public boolean deterministic() {
    return signature().isDeterministic() && super.deterministic();
  }

  private Signature signature() {
    return function.overloads().size() > 1 && resolved()
        ? resolution().binding().signature()
        : function.first();
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    return resolution().binding().call().eval(input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return resolution().binding().call().doGenCode(context, result);
  }

  @Override
  public scala.collection.immutable.Seq<Enumeration.Value> nodePatterns() {
    return Seqs.toScala(
        Arrays.asList(TreePattern.RUNTIME_REPLACEABLE(), TreePattern.TIME_ZONE_AWARE_EXPRESSION()));
  }

  @Override
  public String name() {
    return function.name();
  }

  @Override
  public String prettyName() {
    return function.name();
  }

  @Override
  List<String> shownArguments(Function<Expression, String> show) {
    Constants constants = function.fixedConstants();
    List<String> shown =
        new ArrayList<>(constants == null ? Collections.emptyList() : constants.labels());
    for (int i = 0; i < names.length; i++) {
      shown.add((names[i] == null ? "" : names[i] + " => ") + show.apply(arguments.get(i)));
    }
    return shown;
  }

  @Override
  boolean isSameNode(JavaExpression other) {
    UdfCall that = (UdfCall) other;
    return function.equals(that.function)
        && Arrays.equals(names, that.names)
        && Objects.equals(settings, that.settings);
  }

  @Override
  int nodeHash() {
    return function.hashCode();
  }

  // Scala's traits initialise their fields through the next methods, which Java never needs.

  @Override
  public void
      org$apache$spark$sql$catalyst$expressions$RuntimeReplaceable$_setter_$nodePatterns_$eq(
          scala.collection.Seq<Enumeration.Value> patterns) {}

  @Override
  public void
      org$apache$spark$sql$catalyst$expressions$TimeZoneAwareExpression$_setter_$nodePatterns_$eq(
          scala.collection.Seq<Enumeration.Value> patterns) {}
}
