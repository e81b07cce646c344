<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sparkudf</groupId>
    <artifactId>sparkudf-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>sparkudf-benchmarks</artifactId>
  <name>sparkudf-benchmarks</name>
  <description>Times sparkudf against the other ways of calling Java from Spark SQL.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The Spark to compile against and run on. -->
    <benchmark.spark>${spark.version}</benchmark.spark>
    <benchmark.scala>2.12</benchmark.scala>
    <!-- The class Options describes these, and has their defaults. -->
    <benchmark.only/>
    <benchmark.contenders/>
    <benchmark.quick/>
    <benchmark.rows/>
    <benchmark.rounds/>
    <benchmark.shuffle/>
    <benchmark.baseline/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.sparkudf</groupId>
      <artifactId>sparkudf-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sparkudf</groupId>
      <artifactId>sparkudf-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${benchmark.scala}</artifactId>
      <version>${benchmark.spark}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_${benchmark.scala}</artifactId>
      <version>${benchmark.spark}</version>
    </dependency>
    <dependency>
      <groupId>org.locationtech.jts</groupId>
      <artifactId>jts-core</artifactId>
      <version>1.20.0</version>
    </dependency>
    <!-- Not only provided, since a baseline compiles the functions again at run time. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>io.sparkudf</groupId>
              <artifactId>sparkudf-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark4</id>
      <properties>
        <benchmark.spark>4.3.0</benchmark.spark>
        <benchmark.scala>2.13</benchmark.scala>
      </properties>
    </profile>
    <profile>
      <id>measure</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>
                    -Xms4g -Xmx4g -XX:+AlwaysPreTouch -Dfile.encoding=UTF-8 ${spark.jvm.options}
                    -cp %classpath io.sparkudf.benchmarks.Main
                    "only=${benchmark.only}" "contenders=${benchmark.contenders}" "quick=${benchmark.quick}"
                    "rows=${benchmark.rows}" "rounds=${benchmark.rounds}" "shuffle=${benchmark.shuffle}" "baseline=${benchmark.baseline}"
                  </commandlineArgs>
                  <environmentVariables>
                    <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
                  </environmentVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
