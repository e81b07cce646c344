package io.sparkudf.internal.catalyst.expressions;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.spi.ScalarBody;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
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
 * A call as the query writes it, which is what the analyser sees. It is bound as soon as its
 * arguments are resolved, and the optimiser's first step replaces it with a {@link
 * BoundMethodCall}.
 *
 * <p>As a time-zone-aware expression, it receives the session's settings during analysis, however
 * long before that its column was made.
 */
final class WrittenCall extends JavaExpression
    implements RuntimeReplaceable, TimeZoneAwareExpression, UserDefinedExpression {
  private static final long serialVersionUID = 1L;

  /** The labels of a helper's call whose one child holds its arguments for {@link Stars}. */
  private static final ArgumentLabel[] STARRED = ArgumentLabel.positional(1);

  private final SqlFunction function;

  private final ArgumentLabel[] labels;

  private final @Nullable Settings settings;
  private final @Nullable String refusal;
  private final @Nullable Analysis analysis;

  /** A call by name has none, since its registration has installed the rules. */
  private final transient @Nullable RuleInstaller ruleInstaller;

  private transient @Nullable Expression canonical;
  private transient @Nullable Expression evaluable;

  private WrittenCall(
      SqlFunction function,
      List<Expression> arguments,
      ArgumentLabel[] labels,
      @Nullable Settings settings,
      @Nullable String refusal,
      @Nullable Analysis analysis,
      @Nullable RuleInstaller ruleInstaller) {
    super(arguments);
    this.function = function;
    this.labels = labels;
    this.settings = settings;
    this.refusal = refusal;
    this.analysis = analysis;
    this.ruleInstaller = ruleInstaller;
  }

  /** Makes every node of this class, and binds it if its arguments and settings are known. */
  private static WrittenCall analyse(
      SqlFunction function,
      List<Expression> arguments,
      ArgumentLabel[] labels,
      @Nullable Settings given,
      @Nullable String refusal,
      @Nullable Analysis earlier,
      @Nullable RuleInstaller ruleInstaller) {
    boolean ready = arguments.stream().allMatch(Expression::resolved);
    Settings settings = given == null && ready && isSinglePass() ? Calls.currentSettings() : given;
    Analysis analysis =
        settings != null && refusal == null && ready
            ? Analysis.of(function, arguments, labels, settings, earlier)
            : earlier;
    return new WrittenCall(function, arguments, labels, settings, refusal, analysis, ruleInstaller);
  }

  /** Spark 4's single-pass analyser gives no time zone to an expression that is to be replaced. */
  private static boolean isSinglePass() {
    return Boolean.parseBoolean(
        SQLConf.get().getConfString("spark.sql.analyzer.singlePassResolver.enabled", "false"));
  }

  static WrittenCall ofHelper(
      SqlFunction function, List<Expression> columns, RuleInstaller ruleInstaller) {
    return ofHelper(function, columns, null, ruleInstaller);
  }

  private static WrittenCall ofHelper(
      SqlFunction function,
      List<Expression> columns,
      @Nullable Settings settings,
      RuleInstaller ruleInstaller) {
    boolean starred = Stars.areAmong(columns);
    return analyse(
        function,
        starred ? Collections.singletonList(Stars.wrap(columns)) : columns,
        starred ? STARRED : ArgumentLabel.positional(columns.size()),
        settings,
        null,
        null,
        ruleInstaller);
  }

  /** A call that the analyser has found; with a {@code refusal}, one that it must reject. */
  static WrittenCall ofSql(
      SqlFunction function, List<Expression> written, @Nullable String refusal) {
    return analyse(
        function,
        written.stream().map(ArgumentLabel::removeFrom).collect(toList()),
        written.stream().map(ArgumentLabel::of).toArray(ArgumentLabel[]::new),
        Calls.currentSettings(),
        refusal,
        null,
        null);
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    // On Spark 4 a star shows only here, once the columns have become expressions.
    if (ruleInstaller != null && (labels == STARRED || Stars.areAmong(newArguments))) {
      List<Expression> columns =
          labels == STARRED ? Stars.unwrap(newArguments.get(0)) : newArguments;
      return ofHelper(function, columns, settings, ruleInstaller);
    }
    return analyse(function, newArguments, labels, settings, refusal, analysis, ruleInstaller);
  }

  @Override
  public Option<String> timeZoneId() {
    return Option.apply(settings == null ? null : settings.zoneName());
  }

  @Override
  public TimeZoneAwareExpression withTimeZone(String zone) {
    return analyse(
        function,
        arguments,
        labels,
        Calls.currentSettings().inZone(zone),
        refusal,
        null,
        ruleInstaller);
  }

  /** Spark may ask for the type of a helper's column before it has been through analysis. */
  private Analysis analysis() {
    return analysis != null
        ? analysis
        : Analysis.of(function, arguments, labels, Calls.currentSettings(), null);
  }

  @Override
  public boolean resolved() {
    return settings != null && (super.resolved() || awaitsAnAlias());
  }

  /** For HAVING, Spark tries an input column, and only if that resolves an alias of its name. */
  private boolean awaitsAnAlias() {
    return childrenResolved()
        && containsPattern(TreePattern.TEMP_RESOLVED_COLUMN())
        && function.overloads().get(0) instanceof ScalarBody;
  }

  /** This is also the one moment at which Spark lets a {@link RuleInstaller} run. */
  @Override
  public TypeCheckResult checkInputDataTypes() {
    if (ruleInstaller != null) {
      ruleInstaller.installInCurrentSession();
    }
    String problem = refusal != null ? refusal : analysis().problem();
    return problem == null
        ? TypeCheckResult.TypeCheckSuccess$.MODULE$
        : new TypeCheckResult.TypeCheckFailure(function.refusal(problem));
  }

  @Override
  public Expression replacement() {
    return analysis().call(arguments);
  }

  @Override
  public Expression canonicalized() {
    if (canonical == null) {
      canonical = resolved() && isBound() ? replacement().canonicalized() : super.canonicalized();
    }
    return canonical;
  }

  @Override
  public DataType dataType() {
    return isBound()
        ? analysis().binding().result().sqlType()
        : SqlTypes.of(function.first().result());
  }

  @Override
  public boolean nullable() {
    return !resolved() || !isBound() || analysis().binding().isNullable();
  }

  @Override
  public boolean deterministic() {
    Signature signature = isBound() ? analysis().binding().callee().signature() : function.first();
    return signature.isDeterministic() && super.deterministic();
  }

  private boolean isBound() {
    return analysis != null && analysis.problem() == null;
  }

  /** Analysis asks this of a LIMIT, of VALUES, and of the constants of Spark's own functions. */
  @Override
  public boolean foldable() {
    return resolved()
        && isBound()
        && Folding.appliesTo(analysis().binding())
        && evaluable() instanceof Literal;
  }

  /** Spark evaluates a few expressions without optimising them, such as a pivot's values. */
  @Override
  public @Nullable Object eval(InternalRow input) {
    return evaluable().eval(input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return evaluable().doGenCode(context, result);
  }

  private Expression evaluable() {
    if (evaluable == null) {
      Literal folded =
          Folding.appliesTo(analysis().binding()) ? ConstantExpressions.valueOf(this) : null;
      evaluable = folded != null ? folded : replacement();
    }
    return evaluable;
  }

  @Override
  public scala.collection.immutable.Seq<Enumeration.Value> nodePatterns() {
    return Seqs.toScala(
        Arrays.asList(
            TreePattern.RUNTIME_REPLACEABLE(),
            TreePattern.TIME_ZONE_AWARE_EXPRESSION(),
            TreePattern.SCALA_UDF()));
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
  protected List<String> shownArguments(Function<Expression, String> show) {
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < labels.length; i++) {
      String name = labels[i].name();
      if (!labels[i].isHidden()) {
        shown.add((name == null ? "" : name + " => ") + show.apply(arguments.get(i)));
      }
    }
    return shown;
  }

  @Override
  protected List<?> fields() {
    return Arrays.asList(function, Arrays.asList(labels), settings);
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
