<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.firepanda</groupId>
    <artifactId>firepanda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>firepanda-exec</artifactId>
  <description>The morsel-driven executor and its kernels.</description>

  <properties>
    <module.name>io.firepanda.exec</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda-plan</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tdunning</groupId>
      <artifactId>t-digest</artifactId>
    </dependency>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda-sql</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
