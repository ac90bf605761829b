<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tilechol-dag-builder</artifactId>
  <description>A runtime for parameterized task graphs, on one rank or many.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-comm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-instrumentation</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
