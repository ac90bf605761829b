<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tilechol-tlr-compression</artifactId>
  <description>Arithmetic on one tile: SIMD kernels, tile formats and compression.</description>

  <dependencies>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
