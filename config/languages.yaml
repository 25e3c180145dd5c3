# The languages that Gavel knows. To change or add one, put the keys that differ in
# ~/.config/gavel/languages.yaml, or in the file that $GAVEL_LANGUAGES names. docs/languages.md explains each key.
# Of two languages with the same extension, the first that is installed is the default.

cpp:
  name: C++
  example: 'int main() {}'
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  compiler: [g++, clang++]
  standard: c++20
  standards: [c++98, c++03, c++11, c++14, c++17, c++20, c++23]
  flags: ['-std=gnu++{standard_year}', -O2, -pipe, -pthread, -DONLINE_JUDGE]
  link_flags: [-static, -s]
  link_flags_with: {ld.gold: [-fuse-ld=gold]}
  compile: ['{compiler}', '{flags}', '-I{include}', -o, program, '{sources}', '{link_flags}']
  precompile: ['{compiler}', '{flags}', '-I{include}', -x, c++-header, '{sources}', -o, program]
  precompiled: [bits/stdc++.h, gavel/gen.hpp, gavel/check.hpp]
  run: ['{build}/program']
  imports: c
  entry: '\bmain\s*\('
  out_of_memory: ["instance of 'std::bad_alloc'"]
  warm: linked
  sanitize: &sanitize
    flags: [-O1, -g, '-fsanitize=address,undefined', -fno-sanitize-recover=all, -D_GLIBCXX_DEBUG]
    environment: ['ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16', UBSAN_OPTIONS=print_stacktrace=1]
    time_multiplier: 5
    memory_multiplier: 3
    memory_allowance: 64MiB
    address_space: 1024GiB

c:
  name: C
  example: 'int main(void) { return 0; }'
  extensions: [.c]
  compiler: [gcc, clang]
  standard: c17
  standards: [c89, c99, c11, c17, c2x]
  flags: ['-std=gnu{standard_year}', -O2, -pipe, -pthread, -DONLINE_JUDGE]
  link_flags: [-static, -s]
  link_flags_with: {ld.gold: [-fuse-ld=gold]}
  compile: ['{compiler}', '{flags}', -o, program, '{sources}', '{link_flags}', -lm]
  run: ['{build}/program']
  imports: c
  entry: '\bmain\s*\('
  warm: linked
  sanitize: *sanitize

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
  imports: python
  time_multiplier: 3
  out_of_memory: ["\nMemoryError"]
  warm: python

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
  environment: [PYPY_GC_NURSERY=4M, 'PYPY_GC_MAX_DELTA=32M']
  readable: [/usr/share/pypy3*]
  imports: python
  time_multiplier: 2
  memory_allowance: 64MiB
  out_of_memory: ["\nMemoryError"]
  warm: python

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
  entry: '\bfn\s+main\s*\('
  address_space: 8GiB
  out_of_memory: [memory allocation of]
  warm: linked

pascal:
  name: Pascal
  example: 'begin end.'
  extensions: [.pas, .pp, .dpr]
  compiler: [fpc]
  compile: ['{compiler}', -O2, -Sg, -XS, -Xs, -l-, -v0e, -dONLINE_JUDGE, -FE., -oprogram, '{main}']
  run: ['{build}/program']
  readable: [/etc/fpc*]
  entry: '^\s*[Pp][Rr][Oo][Gg][Rr][Aa][Mm]\s'
  out_of_memory: [Runtime error 203, EOutOfMemory]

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
  entry: '\bfunc\s+main\s*\('
  memory_allowance: 8MiB
  address_space: 16GiB
  out_of_memory: ['runtime: out of memory', goroutine stack exceeds]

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
  entry: '\bfun\s+main\s*\('
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [java.lang.OutOfMemoryError]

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
  time_multiplier: 2
  memory_allowance: 64MiB
  address_space: 16GiB
  out_of_memory: [heap out of memory, Array buffer allocation failed]
