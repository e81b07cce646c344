"""Calls each kind of function in the generated module, and prints `title => value` for each."""

import datetime as dt
from decimal import Decimal
from typing import Callable, cast

import acme_udfs as udfs
from pyspark.sql import Column, Row, SparkSession, Window
from pyspark.sql.functions import col, lit, struct


def attempt(title: str, action: Callable[[], object]) -> None:
    try:
        print(title, "=>", action())
    except Exception as error:
        print(title, "=>", type(error).__name__, " ".join(str(error).split()))


def call_each(spark: SparkSession) -> None:
    spark.conf.set("spark.sql.session.timeZone", "Asia/Kolkata")
    spark.conf.set("spark.sql.timestampType", "TIMESTAMP_NTZ")
    people = spark.range(1).select(lit("Joy don").alias("name"), lit(30).alias("age"))
    paris = dt.timezone(dt.timedelta(hours=1))
    calls: dict[str, Column] = {
        "scalar": udfs.first_name("name"),
        "keyword": udfs.first_name(full_name=people.name),
        "try": udfs.try_parse_int("name"),
        "constant": udfs.add_by(2, col("age")),
        "varargs": udfs.total(lit(0.5), "age", lit(2)),
        "no varargs": udfs.total("age"),
        "overload 1": udfs.describe("age"),
        "overload 2": udfs.describe("name"),
        "named overload": udfs.describe(text="name"),
        "constant overload": udfs.tag(text="no. ", value="age"),
        "column overload": udfs.tag(col("name"), "name"),
        "float overload": udfs.quota(0.1),
        "record": udfs.mirror(struct(col("age").alias("x"), col("name").alias("label"))),
        "numbers": udfs.numbers(True, 2**40, 10**30, Decimal("1.50"), [1, 0.1], b"abc"),
        "times": udfs.times(
            dt.date(1582, 10, 10),
            dt.datetime(2024, 3, 31, 2, 30),
            dt.datetime(2024, 1, 1, 10, tzinfo=paris),
            dt.timedelta(days=-1, microseconds=5),
        ),
        "containers": udfs.containers({"a": [1, None], "b": []}, {"w"}, Row(label="p", x=1), None),
        "adapter": udfs.is_tag(["Joy don"], "name"),
        "batch": udfs.lengths("name"),
        "defaults": udfs.shorten("name"),
        "first optional": udfs.shorten("name", max=lit(3)),
        "second optional": udfs.shorten("name", tail=lit("~")),
        "optional constant": udfs.scale(value="age"),
        "generic": udfs.twice("age"),
        "names": udfs.größe(price=lit(100), lambda_="age", from_="name"),
        "built-in name": udfs.len_("name"),
    }
    row = cast("tuple[object, ...]", people.select(*calls.values()).collect()[0])
    for title, value in zip(calls, row):
        print(title, "=>", value)
    print("table =>", people.select("age", udfs.words("name")).collect())
    ids, summed = spark.range(1, 4), udfs.scaled_sum(10, "id")
    print("aggregate =>", ids.agg(summed.alias("n")).collect())
    print("window =>", ids.select(summed.over(Window.orderBy("id")).alias("n")).collect())
    keyed = udfs.add_by(7373, "age")
    print("column names =>", people.select(keyed, keyed + 1, udfs.tag(text="7373", value="age")).columns)
    print("aggregate's name =>", ids.groupBy().agg(summed).columns)
    attempt("ambiguous", lambda: udfs.tag("name", "age"))
    attempt("bare value", lambda: udfs.parse_int(5))  # pyright: ignore[reportArgumentType]
    mixed = cast("list[int]", ["1"])
    attempt("mixed", lambda: udfs.containers({"a": [1], "b": mixed}, [], None, None))
    wide = cast("list[float]", [Decimal(1) / 3, 10**11])
    attempt("wide", lambda: udfs.numbers(True, 1, 1, 1, wide, b""))
    attempt("large float", lambda: people.select(udfs.quota(-1e300)).collect())
    attempt("wrong type", lambda: people.select(udfs.describe(text="age")).collect())
    print("docstring =>", ascii((udfs.größe.__doc__ or "").splitlines()[0]))
