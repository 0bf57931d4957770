<!-- SPDX-License-Identifier: GPL-2.0-only -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.numagen</groupId>
    <artifactId>evaluation</artifactId>
    <version>1</version>
  </parent>
  <artifactId>command</artifactId>

  <dependencies>
    <!-- The command runs with benchmarks.jar on its class path, and takes JMH, Jackson and
         Commons Math from there. -->
    <dependency>
      <groupId>org.numagen</groupId>
      <artifactId>benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.j2html</groupId>
      <artifactId>j2html</artifactId>
      <version>1.6.0</version>
    </dependency>
    <!-- The charts. Its bundle is complete, so its own dependencies are not needed. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
