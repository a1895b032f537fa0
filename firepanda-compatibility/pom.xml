<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.firepanda</groupId>
    <artifactId>firepanda-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>firepanda-compatibility</artifactId>
  <description>Checks that programs and files of earlier releases still work. Not published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.firepanda</groupId>
      <artifactId>firepanda-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <oldVersion>
            <file>
              <path>${project.basedir}/releases/api.jar</path>
            </file>
          </oldVersion>
          <!-- The jar with every module in it, so that a class may move between modules. -->
          <newVersion>
            <file>
              <path>${project.basedir}/../firepanda-cli/target/firepanda.jar</path>
            </file>
          </newVersion>
          <parameter>
            <includes>
              <include>io.firepanda</include>
            </includes>
            <excludes>
              <exclude>io.firepanda.internal</exclude>
            </excludes>
            <!-- Compiled programs call bridge methods, such as those for a package-private superclass's. -->
            <includeSynthetic>true</includeSynthetic>
            <!-- The released classes that are not public may extend internal ones that have since moved. -->
            <ignoreMissingClassesByRegularExpressions>
              <ignoreMissingClassesByRegularExpression>io\.firepanda\.internal\..*</ignoreMissingClassesByRegularExpression>
            </ignoreMissingClassesByRegularExpressions>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
            <onlyModified>true</onlyModified>
            <skipHtmlReport>true</skipHtmlReport>
            <skipXmlReport>true</skipXmlReport>
          </parameter>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>cmp</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
