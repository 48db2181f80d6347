<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the Neo4j Community server that the tests run. jars.ts has Maven copy it and all that it needs. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dtg</groupId>
  <artifactId>neo4j-for-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.12</version>
    </dependency>
  </dependencies>
</project>
