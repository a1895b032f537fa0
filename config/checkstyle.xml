<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
        "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to Spotless. These rules are about structure and names. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength"><property name="max" value="600"/></module>
  <module name="SuppressWarningsFilter"/>
  <module name="SuppressionSingleFilter">
    <property name="id" value="publicApi"/>
    <property name="files" value="[\\/](internal|test|examples|consumer)[\\/]"/>
  </module>
  <module name="TreeWalker">
    <!-- All that is public has Javadoc. An override has that of the method which it overrides. -->
    <module name="MissingJavadocType"><property name="id" value="publicApi"/></module>
    <module name="MissingJavadocMethod">
      <property name="id" value="publicApi"/>
      <property name="tokens" value="METHOD_DEF, CTOR_DEF"/>
    </module>
    <module name="JavadocVariable">
      <property name="id" value="publicApi"/>
      <property name="accessModifiers" value="public"/>
    </module>
    <module name="SuppressWarningsHolder"/>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="MethodLength"><property name="max" value="80"/></module>
    <module name="ConstantName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="PackageName"/>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Helper|Manager)$)[A-Z][a-zA-Z0-9]*$"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="\.to(Lower|Upper)Case\(\)|\.getBytes\(\)|systemDefault\(\)|defaultCharset\(\)"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="Name the locale, charset or zone: the JVM's defaults are never used."/>
    </module>
  </module>
</module>
