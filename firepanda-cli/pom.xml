<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.firepanda</groupId>
    <artifactId>firepanda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>firepanda-cli</artifactId>
  <description>The shell.</description>

  <properties>
    <main.class>io.firepanda.internal.cli.Main</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda</artifactId>
    </dependency>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda-tpch</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <outputFile>${project.build.directory}/firepanda.jar</outputFile>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
