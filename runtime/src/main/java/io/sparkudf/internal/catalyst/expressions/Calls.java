package io.sparkudf.internal.catalyst.expressions;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Columns;
import io.sparkudf.internal.types.Settings;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;

/** Makes the expression of a call, for a helper or for the analyser. */
public final class Calls {
  private Calls() {}

  /** A column belongs to no session, so each that analyses it gets our rules from the installer. */
  public static Expression ofHelper(
      SqlFunction function, Column[] columns, RuleInstaller ruleInstaller) {
    return WrittenCall.ofHelper(
        function, Arrays.stream(columns).map(Columns::expression).collect(toList()), ruleInstaller);
  }

  public static Expression ofSql(SqlFunction function, List<Expression> written) {
    return WrittenCall.ofSql(function, written, null);
  }

  /** A call that fails analysis with a problem. */
  public static Expression refused(SqlFunction function, List<Expression> written, String problem) {
    return WrittenCall.ofSql(function, written, problem);
  }

  /** The settings of the query that this thread is analysing. */
  public static Settings currentSettings() {
    SQLConf conf = SQLConf.get();
    return new Settings(conf::getConfString, conf.sessionLocalTimeZone());
  }
}
