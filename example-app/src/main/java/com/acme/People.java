package com.acme;

import io.sparkudf.SparkUdf;

/** Functions of names and titles. */
public final class People {
  private People() {}

  /** The part of a name before its first space. */
  @SparkUdf(name = "first_name", skipNulls = true)
  public static String firstName(String name) {
    int space = name.indexOf(' ');
    return space < 0 ? name : name.substring(0, space);
  }

  /** Whether a title is a manager's. */
  @SparkUdf(skipNulls = true)
  public static String isManager(String designation) {
    return designation.contains("Manager") ? "yes" : "No";
  }
}
