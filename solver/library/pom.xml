<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-solver-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tilechol-solver</artifactId>
  <description>Factorizations, solves, Gaussian processes and their storage.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-tlr-compression</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-inputs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-instrumentation</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-comm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-dag-builder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
