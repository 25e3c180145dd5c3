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
  standards: [c++98, c++03, c++11, c++14, c++17, c++20, c++23, c++26]
  flags: ['-std=gnu++{standard_year}', -O2, -pthread, -fsigned-char, -DONLINE_JUDGE]
  other_standards:
    try: [c++17, c++14, c++11, c++23, c++26]
    flags: [-fsyntax-only]
    # Each try takes a second, so slips that no standard would cure are left alone.
    after: 'ambiguous|redeclared|redefinition|conflict|ISO C[+]|-std=|no match|no (member|template)|not a member|deleted|invalid operands|char8_t|\b(gets|print|println|requires|concept|const(init|eval)|co_[a-z]+|unreachable|byteswap|flat_[a-z]+|expected<|this auto|[0-9]+u?z)\b'
  include_flags: &c_include_flags ['-I{folder}', '-L{folder}', '--for-linker=-rpath={folder}']
  include_variables: [CPATH, CPLUS_INCLUDE_PATH]
  define_flags: ['-D{name}']
  link_flags_for: {__gmp: [-lgmpxx, -lgmp], mpz_struct: [-lgmpxx, -lgmp]}
  support: [libsupport.a]
  hints:
    ' atcoder/': &acl_hint 'download the AtCoder Library, and write cpp: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
    "'atcoder/": *acl_hint
    ' testlib.h: No': 'put a copy of testlib.h beside the program, or write cpp: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
    ": No such file or directory\n": &cpp_hint 'for a library, write cpp: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
    "' file not found": *cpp_hint
    'find -l': &link_hint 'install that library, or name its folder under add: include in ~/.config/gavel/languages.yaml'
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
  standards: [c89, c99, c11, c17, c2x, c23]
  # GCC 14 and Clang 16 made errors of these, which judges still accept.
  flags: ['-std=gnu{standard_year}', -O2, -pthread, -fsigned-char, -DONLINE_JUDGE, -Wno-error=implicit-int,
          -Wno-error=implicit-function-declaration, -Wno-error=int-conversion, -Wno-error=incompatible-pointer-types]
  other_standards: {try: [c2x, c17, c89], flags: [-fsyntax-only]}
  include_flags: *c_include_flags
  include_variables: [CPATH, C_INCLUDE_PATH]
  define_flags: ['-D{name}']
  link_flags_for: {__gmp: [-lgmp]}
  support: [libsupport.a]
  hints:
    ": No such file or directory\n": &c_hint 'for a library, write c: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
    "' file not found": *c_hint
    'find -l': *link_hint
  link_flags: [-static, -s]
  link_flags_with: {ld.gold: [-fuse-ld=gold]}
  compile: ['{compiler}', '{flags}', '-I{include}', -o, program, '{sources}', '{link_flags}', -lm]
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
  run: ['{runtime}', -sB, '{flags}', '{build}/{main}']
  keep_sources: true
  # NumPy would start a thread for each core, and their time counts.
  environment: [PYTHONHASHSEED=0, &one_thread [OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1, MKL_NUM_THREADS=1]]
  include_variables: [PYTHONPATH]
  hints: &python_hints
    'ModuleNotFoundError: No module named': 'install it in a virtual environment and activate that, or write python: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
  readable: [/etc/python3, /etc/python3.*]
  libraries: ['{prefix}/lib/python3*/*-packages', '{prefix}/local/lib/python3*/*-packages']
  imports: python
  time_multiplier: 3
  out_of_memory: ["\nMemoryError"]
  warm: python
  fork_server: true
  preloadable: [abc, array, cmath, collections, collections.abc, copy, dataclasses, datetime, decimal, enum, fractions,
                functools, heapq, json, operator, pprint, queue, random, re, statistics, string, threading, types, typing]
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
  run: ['{runtime}', -sB, '{flags}', '{build}/{main}']
  keep_sources: true
  environment: [PYTHONHASHSEED=0, PYPY_GC_NURSERY=4M, 'PYPY_GC_MAX_DELTA=32M', *one_thread]
  include_variables: [PYTHONPATH]
  add_from: python
  hints: *python_hints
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
            -encoding, UTF-8, -proc:none, -nowarn, '{flags}', -d, classes, '{sources}']
  run: ['{runtime}', &jvm [-XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, '-Xmn{young_mib}m',
                           '-Xms{roomy_heap_mib}m', '-Xmx{roomy_heap_mib}m', '-Xss{stack_mib}m', -DONLINE_JUDGE=true,
                           -Djava.io.tmpdir=.],
        -cp, '{build}/classes{more_path}', '{class}']
  leaner: &lean_jvm {'-Xmn{young_mib}m': -Xmn16m, '-Xms{roomy_heap_mib}m': '-Xms{heap_mib}m',
                     '-Xmx{roomy_heap_mib}m': '-Xmx{heap_mib}m'}
  include_variables: [CLASSPATH]
  hints:
    'error: package ': 'for a library, write java: {add: {include: [ITS_JAR_OR_FOLDER]}} in ~/.config/gavel/languages.yaml'
  readable: [/etc/java*, /usr/share/java]
  imports: java
  entry: '\bvoid\s+main\s*\('
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [java.lang.OutOfMemoryError]
  warm: java
  debug: &jvm_debug
    # With a third of the stack, endless recursion throws before it breaks the memory limit.
    replace: {-nowarn: [], -DONLINE_JUDGE=true: [-DLOCAL=true, -ea], '-Xss{stack_mib}m': '-Xss{young_mib}m'}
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
            Class<?> owner = Class.forName(System.getProperty("gavel.main"));
            java.lang.reflect.Method main;
            // From Java 25 on, `main` may take nothing, and need be neither public nor static.
            try {
              main = owner.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException none) {
              main = owner.getDeclaredMethod("main");
            }
            main.setAccessible(true);
            try {
              Object instance = null;
              if (!java.lang.reflect.Modifier.isStatic(main.getModifiers())) {
                java.lang.reflect.Constructor<?> make = owner.getDeclaredConstructor();
                make.setAccessible(true);
                instance = make.newInstance();
              }
              main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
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
            '{flags}', -o, program, '{main}', '-Clink-arg={link_flags}']
  other_standards: {try: [rust2018, rust2024, rust2015, rust2021], flags: [--emit=metadata]}
  include_flags: ['-L{folder}']
  define_flags: ['--cfg={name}']
  hints:
    'error[E0432]': &crate_hint 'for a crate, build it and write rust: {add: {include: [ITS_FOLDER], flags: [--extern, ITS_NAME]}} in ~/.config/gavel/languages.yaml'
    'error[E0463]': *crate_hint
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
  standard: fpc
  standards: [fpc, objfpc, delphi, tp]
  standard_for: {.dpr: delphi}
  other_standards: {try: [delphi, objfpc, fpc, tp]}
  compile: ['{compiler}', '-M{standard}', -O2, -Sgic, -XS, -Xs, -l-, -v0e, -dONLINE_JUDGE, '{flags}', -FE., -oprogram,
            '{main}']
  include_flags: ['-Fu{folder}', '-Fi{folder}']
  define_flags: ['-d{name}']
  hints:
    "Can't find unit": 'for a unit, write pascal: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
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
  # Since 1.20, Go comes with its library uncompiled. Each build starts from a copy of one cache of the usual packages.
  prepare: [sh, -c, '"$@" >/dev/null && mv .cache cache', sh, '{compiler}', list, -e, -export, '{flags}',
            bufio, bytes, cmp, container/heap, container/list, fmt, io/ioutil, log, maps, math/big, math/cmplx,
            math/rand, os, regexp, runtime/debug, slices, sort, strconv, strings, time]
  compile: [sh, -c, 'cp -R "$0/cache" .cache && exec "$@"', '{prepared}',
            '{compiler}', build, -p, '2', -ldflags=-w, '{flags}', -o, program, '{sources}']
  include_variables: [GOPATH]
  hints:
    'cannot find package': 'put it in FOLDER/src, and write go: {add: {include: [FOLDER]}} in ~/.config/gavel/languages.yaml'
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
            '{flags}', -include-runtime, -d, program.jar, '{sources}']
  run: ['{runtime}', *jvm, -jar, '{build}/program.jar']
  leaner: *lean_jvm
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
        --v8-pool-size=1, '{flags}', '{build}/{main}']
  include_variables: [NODE_PATH]
  hints:
    'Cannot find module': 'for a library, write javascript: {add: {include: [ITS_NODE_MODULES]}} in ~/.config/gavel/languages.yaml'
  adaptations:
    # Codeforces runs JavaScript in V8's own shell, which has these functions.
    - when: '(^|[^.[:alnum:]_])readline *\( *\)'
      unless: '(function|const|let|var) +readline\b|\breadline *='
      replace: {'{build}/{main}': [--require, '{build}/gavel_shell.cjs', '{build}/{main}']}
      files:
        gavel_shell.cjs: |
          const fs = require('fs');
          const chunk = Buffer.alloc(1 << 16);
          let unread = chunk.subarray(0, 0), unwritten = '';
          const patiently = call => {
            for (;;) {
              try { return call(); } catch (error) { if (error.code !== 'EAGAIN') throw error; }
            }
          };
          const flush = () => {
            let bytes = Buffer.from(unwritten);
            unwritten = '';
            while (bytes.length > 0) bytes = bytes.subarray(patiently(() => fs.writeSync(1, bytes)));
          };
          globalThis.readline = () => {
            const parts = [];
            let end;
            while ((end = unread.indexOf(10)) < 0) {
              parts.push(Buffer.from(unread));
              flush();
              unread = chunk.subarray(0, patiently(() => fs.readSync(0, chunk)));
              if (unread.length === 0) return Buffer.concat(parts).toString() || undefined;
            }
            parts.push(unread.subarray(0, end));
            unread = unread.subarray(end + 1);
            return Buffer.concat(parts).toString();
          };
          globalThis.write = (...values) => {
            unwritten += values.map(String).join(' ');
            if (unwritten.length > chunk.length) flush();
          };
          globalThis.print = console.log = (...values) => write(values.map(String).join(' ') + '\n');
          process.on('exit', flush);
    # A program may start itself again to get a larger stack. It has one already, so it goes on in the same process.
    - when: '\bfork *\( *__filename'
      replace: {'{build}/{main}': [--require, '{build}/gavel_fork.cjs', '{build}/{main}']}
      files:
        gavel_fork.cjs: |
          require('child_process').fork = (file, ...rest) => {
            const options = rest.find(part => part && !Array.isArray(part)) || {};
            setImmediate(() => {
              process.argv.splice(2, Infinity, ...(rest.find(Array.isArray) || []));
              process.execArgv = options.execArgv || process.execArgv;
              Object.assign(process.env, options.env);
              process.send = () => true;
              delete require.cache[file];
              require('module').runMain(file);
            });
            return new (require('events'))();
          };
  keep_sources: true
  environment: [OPENSSL_CONF=/dev/null]
  readable: [/usr/share/nodejs]
  libraries: ['{prefix}/lib/node', '{prefix}/lib/nodejs', '{prefix}/lib/*-linux-*/nodejs', /usr/share/nodejs]
  syntax: javascript
  warm: node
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

dotnet:
  name: C# (.NET)
  example: &csharp_example 'class Example { static void Main() {} }'
  extensions: [.cs]
  runtime: [dotnet]
  needs: ['{folder}/sdk/*/Roslyn/bincore/csc.dll',
          '{folder}/packs/Microsoft.NETCore.App.Ref/*/ref/*/System.Runtime.dll']
  # `dotnet build` takes ten seconds and wants a network, so this calls the newest SDK's compiler itself.
  compile:
    - sh
    - -c
    - |
      home=$(dirname "$0")
      compiler=$(ls -dv "$home"/sdk/*/Roslyn/bincore/csc.dll | tail -n 1)
      library=$(ls -dv "$home"/packs/Microsoft.NETCore.App.Ref/*/ref/net* | tail -n 1)
      printf -- '-r:"%s"\n' "$library"/*.dll > .references
      printf 'global using System%s;\n' '' .Collections.Generic .IO .Linq > .usings.cs
      printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0"}}}' \
        "${library##*/net}" > program.runtimeconfig.json
      exec "$0" "$compiler" -nologo -noconfig @.references .usings.cs -out:program.dll "$@"
    - '{runtime}'
    - &as_judged ['-warn:0', '-define:ONLINE_JUDGE']
    - '{flags}'
    - '{sources}'
  flags: &csharp_flags [-optimize+, -unsafe]
  define_flags: ['-define:{name}']
  debug: &csharp_debug
    replace: {'-warn:0': [], '-define:ONLINE_JUDGE': ['-define:LOCAL', '-define:DEBUG']}
  run: ['{runtime}', '{build}/program.dll']
  environment: [DOTNET_EnableDiagnostics=0, DOTNET_EnableWriteXorExecute=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1,
                DOTNET_gcConcurrent=0, DOTNET_GCgen0size=1000000, 'DOTNET_GCHeapHardLimit={heap_hex}', DOTNET_TieredPGO=0]
  syntax: java
  entry: &csharp_entry '\bstatic\b.*\bMain\s*\('
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 32GiB
  out_of_memory: [System.OutOfMemoryException, Out of memory.]

csharp:
  name: C# (Mono)
  example: *csharp_example
  extensions: [.cs]
  compiler: [mcs]
  runtime: [mono]
  flags: *csharp_flags
  define_flags: ['-define:{name}']
  debug: *csharp_debug
  compile: ['{compiler}', *as_judged, '{flags}', '-langversion:latest', '-r:System.Numerics', '-out:program.exe',
            '{sources}']
  run: ['{runtime}', '{build}/program.exe']
  environment: ['MONO_GC_PARAMS=major=marksweep,soft-heap-limit={memory_mib}m', MONO_DISABLE_SHARED_AREA=1,
                MONO_DEBUG=no-gdb-backtrace]
  readable: [/etc/mono]
  syntax: java
  entry: *csharp_entry
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [System.OutOfMemoryException]
  guard:
    replace: {'{sources}': ['{sources}', GavelGuard.cs, '-main:GavelGuard']}
    files:
      GavelGuard.cs: |
        using System;
        using System.Linq;
        using System.Reflection;
        static class GavelGuard {
          static int Main(string[] arguments) {
            AppDomain.CurrentDomain.UnhandledException += (sender, crash) => {
              var error = (Exception)crash.ExceptionObject;
              System.Console.Error.WriteLine(error is TargetInvocationException ? error.InnerException : error);
              System.Environment.Exit(250);
            };
            MethodInfo main = typeof(GavelGuard).Assembly.GetTypes().Where(type => type != typeof(GavelGuard))
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
                .Single(method => method.Name == "Main");
            object status = main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] {arguments});
            return status is int ? (int)status : System.Environment.ExitCode;
          }
        }

ruby:
  name: Ruby
  example: 'puts 1'
  extensions: [.rb]
  runtime: [ruby]
  locate: [-e, 'puts RbConfig.ruby']
  compile: ['{runtime}', --disable-gems, -c, '{main}']
  run: ['{runtime}', '{flags}', '{build}/{main}']
  keep_sources: true
  environment: ['RUBY_THREAD_VM_STACK_SIZE={stack_kib}000']
  include_variables: [RUBYLIB]
  hints:
    'cannot load such file': 'install the gem, or write ruby: {add: {include: [ITS_FOLDER]}} in ~/.config/gavel/languages.yaml'
  readable: [/usr/share/rubygems*, /usr/share/ruby, /usr/share/gems, /var/lib/gems]
  libraries: ['{prefix}/lib/ruby/vendor_ruby', '{prefix}/lib/ruby/gems/*/gems', '{prefix}/share/rubygems/gems', /var/lib/gems/*/gems]
  time_multiplier: 3
  memory_allowance: 16MiB
  address_space: 16GiB
  out_of_memory: [(NoMemoryError)]
  guard:
    replace: {'{build}/{main}': [-r, '{build}/gavel_guard.rb', '{build}/{main}']}
    files:
      gavel_guard.rb: |
        Thread.abort_on_exception = true
        at_exit do
          if $! && !$!.is_a?(SystemExit)
            STDERR.puts $!.full_message(highlight: false)
            exit!(250)
          end
        end
