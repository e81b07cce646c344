"""Starts without the extension, and adds the jars of its arguments one by one."""

import sys

import acme_udfs as udfs
from calls import attempt, call_each
from pyspark.sql import SparkSession

spark = SparkSession.Builder().getOrCreate()
print("version =>", spark.version)
for number, jar in enumerate(sys.argv[1:]):
    attempt(f"with {number} jars", lambda: udfs.register_all(spark, "acme_"))
    spark.sql(f"ADD JAR '{jar}'")
attempt("unregistered", lambda: udfs.first_name("name"))
attempt("unregistered built-in name", lambda: udfs.len_("name"))
udfs.register_all(spark, "acme_")
call_each(spark)
print("sql =>", spark.sql("SELECT acme_first_name('Ada L')").collect()[0][0])
spark.stop()
SparkSession.Builder().getOrCreate()
attempt("next session", lambda: udfs.len_("name"))
