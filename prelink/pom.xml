<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tilechol-prelink</artifactId>
  <description>A step of the build, which makes the command's jar start sooner. It is not shipped.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>
</project>
