package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** The tests that docs/testing-your-functions.md quotes. */
class PeopleTest {
  @Test
  void theMethod() {
    assertEquals("Joy", People.firstName("Joy don"));
  }

  @Test
  void theWrapper() throws Exception {
    PeopleUdfs.FirstName firstName = new PeopleUdfs.FirstName();
    assertEquals("Joy", firstName.call("Joy don"));
    assertNull(firstName.call(null));
  }

  @Test
  void aQuery() {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .getOrCreate()
            .newSession();
    Udfs.registerAll(spark);
    assertEquals("Joy", spark.sql("SELECT first_name('Joy don')").first().getString(0));
  }
}
