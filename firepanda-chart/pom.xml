<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.firepanda</groupId>
    <artifactId>firepanda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>firepanda-chart</artifactId>
  <description>Draws charts of frames.</description>

  <properties>
    <module.name>io.firepanda.chart</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda</artifactId>
    </dependency>
    <dependency>
      <groupId>org.knowm.xchart</groupId>
      <artifactId>xchart</artifactId>
      <version>4.0.3</version>
    </dependency>
    <dependency>
      <!-- For its AbstractGraphics2D, which needs neither a display nor a font, nor these libraries. -->
      <groupId>org.apache.xmlgraphics</groupId>
      <artifactId>xmlgraphics-commons</artifactId>
      <version>2.11</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
