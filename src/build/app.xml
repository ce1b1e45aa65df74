<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out the runnable product from the compiled classes. Maven supplies the properties. -->
<project name="cosmicrim-app">
  <property name="classes" location="${project.build.outputDirectory}"/>
  <property name="index" location="${project.build.directory}/plugin-index"/>
  <property name="home" location="${app}/cosmicrim"/>

  <!-- An engine's folder: its own classes as a service, and its libraries. -->
  <macrodef name="engine">
    <attribute name="name"/>
    <attribute name="package"/>
    <attribute name="provider"/>
    <element name="libraries" implicit="true"/>
    <sequential>
      <copy todir="${home}/engines/@{name}">
        <restrict>
          <union>
            <path path="${engine.libraries}"/>
            <!-- ND4J shares these with jHDF. With its own copies it stays silent, whatever Fiji logs with. -->
            <fileset dir="${app}/lib" includes="slf4j-* commons-lang3-*"/>
          </union>
          <libraries/>
        </restrict>
        <!-- JavaCPP caches natives by the jar's name, and two class loaders cannot load one file. -->
        <chainedmapper>
          <flattenmapper/>
          <firstmatchmapper>
            <globmapper from="javacpp-*" to="@{name}-javacpp-*"/>
            <identitymapper/>
          </firstmatchmapper>
        </chainedmapper>
      </copy>
      <jar destfile="${home}/engines/@{name}/cosmicrim-@{name}.jar" basedir="${classes}"
           includes="org/cosmicrim/compute/@{package}/**">
        <service type="org.cosmicrim.compute.EngineProvider" provider="org.cosmicrim.compute.@{package}.@{provider}"/>
      </jar>
    </sequential>
  </macrodef>

  <target name="libraries">
    <copy todir="${app}/lib" flatten="true">
      <path path="${libraries}"/>
    </copy>
  </target>

  <target name="nd4j-cuda" if="nd4j.cuda">
    <engine name="nd4j-cuda" package="nd4j" provider="Nd4jCudaProvider">
      <not>
        <name regex="(cuda-|deeplearning4j-|openblas-|nd4j-native-[0-9p])[^/\\]*$"/>
      </not>
    </engine>
  </target>

  <target name="app" depends="libraries,nd4j-cuda">
    <!-- SciJava's index of commands. Its processor warns, so it runs apart from the compiler, where that is an error. -->
    <delete dir="${index}"/>
    <mkdir dir="${index}"/>
    <javac srcdir="src/main/java" sourcepath="" includes="org/cosmicrim/command/ org/cosmicrim/imagej/"
           excludes="**/package-info.java" destdir="${index}" classpath="${classes}${path.separator}${libraries}"
           encoding="UTF-8" includeantruntime="false" nowarn="true">
      <compilerarg line="-proc:only -processor org.scijava.annotations.AnnotationProcessor"/>
    </javac>
    <copy todir="${classes}">
      <fileset dir="${index}"/>
    </copy>
    <!-- ImageJ looks for plugins only in jars with an underscore in their name. -->
    <jar destfile="${app}/lib/CosmicRIM_.jar" basedir="${classes}" excludes="org/cosmicrim/compute/*/* org/cosmicrim/export/*/*">
      <manifest>
        <attribute name="Implementation-Version" value="${project.version}"/>
      </manifest>
    </jar>
    <engine name="nd4j" package="nd4j" provider="Nd4jProvider">
      <not>
        <name regex="cuda-[^/\\]*$"/>
      </not>
    </engine>
    <jar destfile="${home}/engines/nd4j/cosmicrim-dl4j.jar" basedir="${classes}" includes="org/cosmicrim/export/dl4j/**">
      <service type="org.cosmicrim.export.GraphWriter" provider="org.cosmicrim.export.dl4j.Dl4jWriter"/>
    </jar>
    <engine name="cuda" package="cuda" provider="CudaProvider">
      <name regex="(cuda|javacpp)-[^/\\]*$"/>
    </engine>
    <copy todir="${home}/sample-volumes">
      <fileset dir="sample-volumes"/>
    </copy>
  </target>
</project>
