<?xml version="1.0" encoding="UTF-8"?>
<!-- Packs what app.xml laid out into the two downloads. Maven supplies the properties. -->
<project name="cosmicrim-packages">
  <property name="build" location="${project.build.directory}"/>
  <property name="scijava" location="${build}/scijava"/>

  <!--
    Plain ImageJ needs SciJava from us. Fiji puts our copy behind its own, but reads the plugin index of both, and would
    run every pre- and postprocessor twice. So our copy lists only services and converters, which do no harm twice.
  -->
  <target name="scijava">
    <path id="scijava.jar">
      <fileset dir="${app}/lib" includes="scijava-common-*.jar"/>
    </path>
    <copy todir="${scijava}/index" overwrite="true" encoding="UTF-8">
      <zipfileset src="${toString:scijava.jar}" includes="META-INF/json/org.scijava.plugin.Plugin"/>
      <filterchain>
        <replacestring from='}{"class":' to='}&#10;{"class":'/>
        <linecontainsregexp>
          <regexp pattern='"type":"org\.scijava\.(service\.Service|convert\.Converter)"'/>
        </linecontainsregexp>
      </filterchain>
    </copy>
    <zip destfile="${scijava}/cosmicrim-scijava.jar">
      <fileset dir="${scijava}/index"/>
      <zipfileset src="${toString:scijava.jar}" excludes="META-INF/json/** META-INF/services/** META-INF/maven/**"/>
    </zip>
  </target>

  <!-- Nearly all of both archives is jars, which are compressed already. -->
  <target name="packages" depends="scijava">
    <delete>
      <fileset dir="${build}" includes="cosmicrim-*-${platform}.zip"/>
    </delete>
    <!-- Fiji's class path has jars/ ahead of plugins/, so its own ImgLib2 and SciJava win, and nothing is replaced. -->
    <!-- It has an SLF4J provider too, and a second one would compete with it. -->
    <zip destfile="${build}/cosmicrim-fiji-${platform}.zip" compress="false">
      <zipfileset dir="${app}/lib" includes="CosmicRIM_.jar" prefix="plugins"/>
      <zipfileset dir="${app}/lib" prefix="plugins/CosmicRIM"
                  excludes="CosmicRIM_.jar ij-* picocli-* scijava-common-* error_prone_* jspecify-* slf4j-nop-*"/>
      <zipfileset dir="${scijava}" includes="*.jar" prefix="plugins/CosmicRIM"/>
      <zipfileset dir="${app}/cosmicrim" excludes="${omitted.jars}" prefix="cosmicrim"/>
      <zipfileset dir="." includes="LICENSE README.md docs/**" prefix="cosmicrim"/>
      <zipfileset dir="macros" prefix="macros/CosmicRIM"/>
    </zip>
    <zip destfile="${build}/cosmicrim-cli-${platform}.zip" compress="false">
      <zipfileset dir="src/build/bin" prefix="cosmicrim-${project.version}/bin" filemode="755"/>
      <zipfileset dir="${app}/lib" prefix="cosmicrim-${project.version}/lib"/>
      <zipfileset dir="${app}/cosmicrim" excludes="${omitted.jars}" prefix="cosmicrim-${project.version}/cosmicrim"/>
      <zipfileset dir="." includes="LICENSE README.md docs/**" prefix="cosmicrim-${project.version}"/>
    </zip>
  </target>
</project>
