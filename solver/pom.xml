<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tilechol-solver-parent</artifactId>
  <packaging>pom</packaging>
  <description>The library, the laboratory and the command.</description>

  <modules>
    <module>library</module>
    <module>lab</module>
    <module>cli</module>
  </modules>
</project>
