# The languages that Gavel knows. To change or add one, put the keys that differ in
# ~/.config/gavel/languages.yaml, or in the file that $GAVEL_LANGUAGES names. docs/languages.md explains each key.
# Of two languages with the same extension, the first that is installed is the default.
#
# A `guard` goes into a problem's own programs. Many runtimes end with status 1 or 2 after an uncaught error, which
# from a checker means a wrong answer. The guard makes such an error end the program with status 250 or a signal.

cpp:
  name: C++
  example: 'int main() {}'
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  compiler: [g++, clang++]
  standard: c++20
  standards: [c++98, c++03, c++11, c++14, c++17, c++20, c++23]
  flags: ['-std=gnu++{standard_year}', -O2, -pthread, -DONLINE_JUDGE]
  link_flags: [-static, -s]
  link_flags_with: {ld.gold: [-fuse-ld=gold]}
  compile: ['{compiler}', '{flags}', '-I{include}', -o, program, '{sources}', '{link_flags}']
  dependency_flags: &dependency_flags [-MD, -MF, '-', '-Wl,-t']
  libraries: &c_libraries [/usr/local/include, /usr/local/lib, '{prefix}/include', '{prefix}/include/*-linux-*']
  precompile: ['{compiler}', '{flags}', '-I{include}', -x, c++-header, '{sources}', -o, program]
  precompiled: [bits/stdc++.h, gavel/gen.hpp, gavel/check.hpp]
  run: ['{build}/program']
  imports: c
  entry: '\bmain\s*\('
  out_of_memory: ["instance of 'std::bad_alloc'"]
  warm: linked
  sanitize: &sanitize
    flags: [-O1, -g, '-fsanitize=address,undefined', -fno-sanitize-recover=all, -D_GLIBCXX_DEBUG]
    environment: ['ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1:print_legend=0',
                  UBSAN_OPTIONS=print_stacktrace=1]
    time_multiplier: 5
    memory_multiplier: 3
    memory_allowance: 64MiB
    address_space: 1024GiB
  debug: &debug
    flags: [-Wall, -Wextra, -Wshadow]
    gdb_flags: [-O0]
    replace: {'{flags}': ['{flags}', -UONLINE_JUDGE, -DLOCAL]}
  guard: &sanitizer_guard
    environment: [ASAN_OPTIONS=exitcode=250, UBSAN_OPTIONS=exitcode=250]

c:
  name: C
  example: 'int main(void) { return 0; }'
  extensions: [.c]
  compiler: [gcc, clang]
  standard: c17
  standards: [c89, c99, c11, c17, c2x]
  flags: ['-std=gnu{standard_year}', -O2, -pthread, -DONLINE_JUDGE]
  link_flags: [-static, -s]
  link_flags_with: {ld.gold: [-fuse-ld=gold]}
  compile: ['{compiler}', '{flags}', -o, program, '{sources}', '{link_flags}', -lm]
  dependency_flags: *dependency_flags
  libraries: *c_libraries
  run: ['{build}/program']
  imports: c
  entry: '\bmain\s*\('
  warm: linked
  sanitize: *sanitize
  debug: *debug
  guard: *sanitizer_guard

python:
  name: Python
  example: 'print(1)'
  extensions: [.py, .py3]
  runtime: [python3]
  locate: [-I, -S, -c, 'import sys; print(sys.executable)']
  compile: &check_syntax
    - '{runtime}'
    - -IS
    - -c
    - "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
    - '{main}'
  run: ['{runtime}', -sB, '{build}/{main}']
  keep_sources: true
  environment: [PYTHONHASHSEED=0]
  readable: [/etc/python3, /etc/python3.*]
  libraries: ['{prefix}/lib/python3*/*-packages', '{prefix}/local/lib/python3*/*-packages']
  imports: python
  time_multiplier: 3
  out_of_memory: ["\nMemoryError"]
  warm: python
  guard: &python_guard
    environment: ['PYTHONPATH={build}/gavel_guard']
    files:
      gavel_guard/sitecustomize.py: |
        import _thread, os, sys
        def end(status):
            try:
                sys.stderr.flush()
                sys.stdout.flush()
            finally:
                os._exit(status)
        def crash(kind, error, trace):
            sys.__excepthook__(kind, error, trace)
            end(250)
        def thread_ended(ended):
            error = ended.exc_value
            if not isinstance(error, SystemExit):
                crash(ended.exc_type, error, ended.exc_traceback)
            if error.code and not isinstance(error.code, int):
                print(error.code, file=sys.stderr)
            if error.code:
                end(error.code if isinstance(error.code, int) else 1)
        def unraisable(ended):
            ends_work = "thread" in (ended.err_msg or "") or "atexit" in (ended.err_msg or "")
            (thread_ended if ends_work else sys.__unraisablehook__)(ended)
        class HookArguments:
            def __init__(self, values):
                self.exc_type, self.exc_value, self.exc_traceback, self.thread = values
        sys.excepthook, sys.unraisablehook = crash, unraisable
        # The threading module takes its hook from here, so it need not be imported before it is used.
        _thread._excepthook = thread_ended
        vars(_thread).setdefault("_ExceptHookArgs", HookArguments)
        if "threading" in sys.modules:
            sys.modules["threading"].excepthook = thread_ended

pypy:
  name: PyPy
  example: 'print(1)'
  extensions: [.py, .py3, .pypy]
  shebang: pypy
  runtime: [pypy3]
  locate: [-I, -S, -c, 'import sys; print(sys.executable)']
  compile: *check_syntax
  run: ['{runtime}', -sB, '{build}/{main}']
  keep_sources: true
  environment: [PYTHONHASHSEED=0, PYPY_GC_NURSERY=4M, 'PYPY_GC_MAX_DELTA=32M']
  readable: [/usr/share/pypy3*]
  libraries: ['{prefix}/lib/pypy3*/*-packages', '{prefix}/local/lib/pypy3*/*-packages', /usr/lib/python3/dist-packages]
  imports: python
  time_multiplier: 2
  memory_allowance: 64MiB
  out_of_memory: ["\nMemoryError"]
  warm: python
  guard: *python_guard

java:
  name: Java
  example: 'class Main { public static void main(String[] arguments) {} }'
  extensions: [.java]
  compiler: [javac]
  runtime: [java]
  compile: ['{compiler}', -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g,
            -encoding, UTF-8, -proc:none, -nowarn, -d, classes, '{sources}']
  run: ['{runtime}', &jvm [-XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -Xmn16m,
                           '-Xms{heap_mib}m', '-Xmx{heap_mib}m', '-Xss{stack_mib}m', -DONLINE_JUDGE=true],
        -cp, '{build}/classes', '{class}']
  readable: [/etc/java*, /usr/share/java]
  imports: java
  entry: '\bvoid\s+main\s*\('
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [java.lang.OutOfMemoryError]
  warm: java
  debug: &jvm_debug
    replace: {-nowarn: [], -DONLINE_JUDGE=true: [-DLOCAL=true, -ea]}
  guard:
    replace: {'{sources}': ['{sources}', GavelGuard.java], -cp: ['-Dgavel.main={class}', -cp], '{class}': GavelGuard}
    files:
      GavelGuard.java: |
        final class GavelGuard implements java.lang.Thread.UncaughtExceptionHandler {
          public void uncaughtException(Thread thread, Throwable error) {
            try {
              error.setStackTrace(java.util.Arrays.stream(error.getStackTrace())
                  .filter(frame -> !frame.getClassName().matches("GavelGuard|.*[.]reflect[.].*"))
                  .toArray(StackTraceElement[]::new));
              error.printStackTrace();
            } finally {
              Runtime.getRuntime().halt(250);
            }
          }
          public static void main(String[] arguments) throws Throwable {
            // The warm engine has a handler of its own.
            if (Thread.getDefaultUncaughtExceptionHandler() == null)
              Thread.setDefaultUncaughtExceptionHandler(new GavelGuard());
            java.lang.reflect.Method main =
                Class.forName(System.getProperty("gavel.main")).getMethod("main", String[].class);
            main.setAccessible(true);
            try {
              main.invoke(null, (Object) arguments);
            } catch (java.lang.reflect.InvocationTargetException thrown) {
              throw thrown.getCause();
            }
          }
        }

rust:
  name: Rust
  example: 'fn main() {}'
  extensions: [.rs]
  compiler: [rustc]
  locate: [--print, sysroot]
  standard: rust2021
  standards: [rust2015, rust2018, rust2021, rust2024]
  compile: ['{compiler}', '--edition={standard_year}', -O, --crate-name, program, -Awarnings, -Cstrip=debuginfo,
            -o, program, '{main}', '-Clink-arg={link_flags}']
  run: ['{build}/program']
  syntax: rust
  entry: '\bfn\s+main\s*\('
  address_space: 8GiB
  out_of_memory: [memory allocation of]
  warm: linked
  debug:
    replace: {-Awarnings: [], -Cstrip=debuginfo: [-g, -Cdebug-assertions=on, --cfg, LOCAL]}
  guard:
    replace: {'{main}': ['{main}', '-Clink-arg=-Wl,--wrap=main', '-Clink-args=-Wl,--undefined=__wrap_main']}
    append: |
      mod gavel_guard {
          // When main returns an Err, the real entry point returns 1.
          #[export_name = "__wrap_main"]
          pub unsafe extern "C" fn guard(count: i32, arguments: *const *const u8) -> i32 {
              extern "C" { fn __real_main(count: i32, arguments: *const *const u8) -> i32; }
              fn returned<T>(_: fn() -> T) -> &'static str { ::std::any::type_name::<T>() }
              let status = __real_main(count, arguments);
              if status == 1 && returned(super::main).contains("Result<(),") { 250 } else { status }
          }
      }

pascal:
  name: Pascal
  example: 'begin end.'
  extensions: [.pas, .pp, .dpr]
  compiler: [fpc]
  compile: ['{compiler}', -O2, -Sg, -XS, -Xs, -l-, -v0e, -dONLINE_JUDGE, -FE., -oprogram, '{main}']
  run: ['{build}/program']
  readable: [/etc/fpc*]
  syntax: pascal
  entry: '^\s*[Pp][Rr][Oo][Gg][Rr][Aa][Mm]\s'
  out_of_memory: [Runtime error 203, EOutOfMemory]
  debug:
    replace: {-Xs: [-gl, -Cr, -Co, -Sa], -v0e: -v0ew, -dONLINE_JUDGE: -dLOCAL}
  guard:
    replace: {'{main}': [-Fagavel_guard, '{main}']}
    files:
      gavel_guard.pas: |
        unit gavel_guard;
        interface
        implementation
        finalization
          if (ErrorAddr <> nil) and (ExitCode < 100) then begin
            InOutRes := 0;
            WriteLn(StdErr, 'Runtime error ', ExitCode);
            ErrorAddr := nil;
            ExitCode := 250;
          end;
        end.

go:
  name: Go
  example: 'package main; func main() {}'
  extensions: [.go]
  compiler: [go]
  locate: [env, GOROOT]
  main_name: main.go
  compile: ['{compiler}', build, -p, '2', -o, program, '{sources}']
  run: ['{build}/program']
  environment: [GOMAXPROCS=1, GO111MODULE=off, CGO_ENABLED=0, GOTOOLCHAIN=local, 'GOMEMLIMIT={memory_mib}MiB']
  readable: [/usr/share/go*]
  syntax: go
  entry: '\bfunc\s+main\s*\('
  memory_allowance: 8MiB
  address_space: 16GiB
  out_of_memory: ['runtime: out of memory', goroutine stack exceeds]
  guard:
    environment: [GOTRACEBACK=crash]

kotlin:
  name: Kotlin
  example: 'fun main() {}'
  extensions: [.kt]
  compiler: [kotlinc]
  runtime: [java]
  main_name: Main.kt
  compile: ['{compiler}', -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -nowarn,
            -include-runtime, -d, program.jar, '{sources}']
  run: ['{runtime}', *jvm, -jar, '{build}/program.jar']
  readable: [/etc/java*, /usr/share/java, /usr/share/kotlin*, /usr/share/maven-repo]
  syntax: kotlin
  entry: '\bfun\s+main\s*\('
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [java.lang.OutOfMemoryError]
  debug: *jvm_debug
  guard:
    replace: {'{sources}': ['{sources}', GavelGuard.kt], -jar: -cp,
              '{build}/program.jar': ['{build}/program.jar', gavel.guard.GavelGuardKt]}
    files:
      GavelGuard.kt: |
        package gavel.guard
        fun main(arguments: Array<String>) {
          Thread.setDefaultUncaughtExceptionHandler { _, error ->
            try {
              (if (error is java.lang.reflect.InvocationTargetException) error.targetException else error)
                  .printStackTrace()
            } finally {
              Runtime.getRuntime().halt(250)
            }
          }
          val entry = java.util.jar.JarFile(System.getProperty("java.class.path")).entries().asSequence()
              .first { it.name.substringAfterLast('/') == "MainKt.class" }
          Class.forName(entry.name.removeSuffix(".class").replace('/', '.'))
              .getMethod("main", Array<String>::class.java).invoke(null, arguments)
        }

javascript:
  name: JavaScript
  example: 'console.log(1)'
  extensions: [.js, .mjs, .cjs]
  runtime: [node, nodejs]
  locate: [-p, process.execPath]
  compile: ['{runtime}', --check, '{main}']
  run: ['{runtime}', '--max-old-space-size={memory_mib}', --max-semi-space-size=8, '--stack-size={stack_kib}',
        --v8-pool-size=1, '{build}/{main}']
  keep_sources: true
  environment: [OPENSSL_CONF=/dev/null]
  readable: [/usr/share/nodejs]
  libraries: ['{prefix}/lib/node', '{prefix}/lib/nodejs', '{prefix}/lib/*-linux-*/nodejs', /usr/share/nodejs]
  syntax: javascript
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [heap out of memory, Array buffer allocation failed]
  guard:
    replace: {'{build}/{main}': [--require, '{build}/gavel_guard.cjs', '{build}/{main}']}
    files:
      gavel_guard.cjs: |
        process.on('uncaughtExceptionMonitor', error => {
          if (process.listenerCount('uncaughtException') > 0) return;
          try {
            const lines = require('util').inspect(error).split('\n');
            require('fs').writeSync(2, lines.filter(line => !/^ +at .*node:/.test(line)).join('\n') + '\n');
          } finally {
            process.removeAllListeners('exit');
            process.exit(250);
          }
        });
