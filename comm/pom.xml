<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tilechol-comm</artifactId>
  <description>Bytes between ranks: message layer, transports, collectives and clocks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tilechol</groupId>
      <artifactId>tilechol-instrumentation</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jctools</groupId>
      <artifactId>jctools-core-jdk11</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jnr-ffi</artifactId>
    </dependency>
  </dependencies>
</project>
