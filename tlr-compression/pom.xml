<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tilechol</groupId>
    <artifactId>tilechol-parent</artifactId>
    <version>0.2.0</version>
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

  <build>
    <plugins>
      <!-- The kernel tests run again with the launcher's options, at each narrower width, and without the Vector API. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>launcher-options</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <test>SimdTest</test>
              <argLine>${test.jvm} "@${project.basedir}/../scripts/compiler.options"</argLine>
            </configuration>
          </execution>
          <execution>
            <id>256-bits</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernels</groups>
              <argLine>${test.jvm} -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=2 -XX:MaxVectorSize=32 -Dsimd.bits=256</argLine>
            </configuration>
          </execution>
          <execution>
            <id>128-bits</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernels</groups>
              <argLine>${test.jvm} -XX:MaxVectorSize=16 -Dsimd.bits=128</argLine>
            </configuration>
          </execution>
          <execution>
            <id>scalar</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernels</groups>
              <argLine>-Dsimd.bits=0</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
