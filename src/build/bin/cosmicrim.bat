@echo off
rem Runs the command line from its archive. COSMICRIM_JAVA_OPTIONS goes to Java, for example -Xmx12g.
java "@%~dp0java-options" %COSMICRIM_JAVA_OPTIONS% -cp "%~dp0..\lib\*" org.cosmicrim.cli.Main %*
