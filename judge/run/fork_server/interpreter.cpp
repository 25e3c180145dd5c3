#include "judge/run/fork_server/interpreter.hpp"

#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "judge/run/fork_server/python_api.hpp"

extern "C" [[gnu::visibility("default")]] PyObject* PyExc_KeyboardInterrupt;
extern "C" [[gnu::visibility("default")]] PyObject* PyExc_SystemExit;

namespace gavel::fork_server {
namespace {

constexpr long kOldestMinorVersion = 8;
constexpr long kNewestMinorVersion = 13;
/// A run that has taken longer always frees its objects as usual, since that takes a part of its time.
constexpr std::clock_t kLongestShortRun = CLOCKS_PER_SEC / 50;

/// The globals of forked_run.py.
PyObject* python_part_names = nullptr;

/// Calls one of those with up to two arguments. If that raises an exception, the result is null.
PyObject* call_python_part(const char* name, PyObject* first = nullptr, PyObject* second = nullptr) {
  PyObject* result =
      PyObject_CallFunctionObjArgs(PyDict_GetItemString(python_part_names, name), first, second, nullptr);
  if (result == nullptr) PyErr_Clear();
  return result;
}

bool is_true(PyObject* result) { return result != nullptr && PyObject_IsTrue(result) == 1; }

/// CPython does this after a script, before it looks at any exception.
bool flush_standard_streams() {
  bool flushed = true;
  for (const char* name : {"stderr", "stdout"}) {
    PyObject* stream = PySys_GetObject(name);
    PyObject* result = stream == nullptr ? nullptr : PyObject_CallMethod(stream, "flush", nullptr);
    flushed &= result != nullptr;
    Py_DecRef(result);
    PyErr_Clear();
  }
  return flushed;
}

/// Taking the interpreter apart costs more than a small test does, so it is left out where nothing can tell.
/// `system_exit` is the exception that ended the program, or null.
void exit_early_if_unobservable(PyObject* system_exit) {
  if (std::clock() > kLongestShortRun) return;
  // A program's tracer would be shown the Python code that decides.
  if (is_true(call_python_part("gettrace")) || is_true(call_python_part("getprofile"))) return;
  PyObject* result = call_python_part("status_of_early_exit", system_exit);
  const long status = result == nullptr ? -1 : PyLong_AsLong(result);
  if (status < 0) return;
  std::fflush(nullptr);
  ::_exit(static_cast<int>(status));
}

void end_by_interrupt() {
  std::signal(SIGINT, SIG_DFL);
  ::kill(::getpid(), SIGINT);
}

PyObject* run_script(const char* path, PyObject* globals) {
  FILE* script = std::fopen(path, "rbe");
  if (script == nullptr) {
    std::perror(path);
    std::exit(2);
  }
  return PyRun_FileExFlags(script, path, kPyFileInput, globals, globals, 1, nullptr);
}

}  // namespace

bool import_modules(const char* modules) {
  const char* version = Py_GetVersion();
  const long minor = std::strncmp(version, "3.", 2) == 0 ? std::strtol(version + 2, nullptr, 10) : 0;
  if (minor < kOldestMinorVersion || minor > kNewestMinorVersion) return false;
  PyGILState_Ensure();
  for (const char* name = modules; *name != '\0'; name += std::strlen(name) + 1) {
    PyObject* module = PyImport_ImportModule(name);
    if (module == nullptr) return false;
    Py_DecRef(module);
  }
  return true;
}

bool prepare_for_forks(int python_part) {
  FILE* file = ::fdopen(python_part, "rb");
  python_part_names = PyDict_New();
  // It gets a copy of the builtins, since a program may change the real ones.
  PyObject* builtins = PyDict_Copy(PyEval_GetBuiltins());
  if (file == nullptr || python_part_names == nullptr || builtins == nullptr ||
      PyDict_SetItemString(python_part_names, "__builtins__", builtins) != 0 ||
      PyRun_FileExFlags(file, "forked_run.py", kPyFileInput, python_part_names, python_part_names, 1,
                        nullptr) == nullptr)
    return false;
  Py_DecRef(builtins);
  // The server runs no more Python, so it stays in this state for all its forks.
  PyOS_BeforeFork();
  return true;
}

bool adopt_run(std::string_view texts) {
  PyOS_AfterFork_Child();
  const char* script = texts.data() + std::strlen(texts.data()) + 1;
  static std::array<char, PATH_MAX> real_script;
  if (script[0] != '-' && ::realpath(script, real_script.data()) == nullptr) return false;
  PyObject* words = PyUnicode_DecodeFSDefaultAndSize(texts.data(), static_cast<long>(texts.size() - 1));
  PyObject* real = PyUnicode_DecodeFSDefault(real_script.data());
  return words != nullptr && real != nullptr && is_true(call_python_part("adopt", words, real));
}

void run_program(const char* arguments) {
  PyObject* module = PyImport_AddModule("__main__");
  Py_IncRef(module);
  PyObject* globals = PyModule_GetDict(module);
  const bool is_script = arguments[0] != '-';
  Py_DecRef(is_script ? run_script(arguments, globals)
                      : PyRun_StringFlags(arguments + sizeof "-c", kPyFileInput, globals, globals, nullptr));
  PyObject* type = nullptr;
  PyObject* error = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &error, &traceback);
  if (type == PyExc_SystemExit) PyErr_NormalizeException(&type, &error, &traceback);
  if (flush_standard_streams() && (type == nullptr || type == PyExc_SystemExit))
    exit_early_if_unobservable(error);

  // What is freed at the exit, and in which order, depends on every reference, so none of Gavel's may stay.
  call_python_part("unfreeze");
  PyDict_Clear(python_part_names);
  if (type != nullptr) {
    if (type == PyExc_KeyboardInterrupt) Py_AtExit(end_by_interrupt);
    if (PyErr_GivenExceptionMatches(type, PyExc_SystemExit) != 0) Py_DecRef(module);
    PyErr_Restore(type, error, traceback);
    // For SystemExit, this does not return.
    PyErr_Print();
  }
  for (const char* name : {"__file__", "__cached__"}) {
    if (PyDict_DelItemString(globals, name) != 0) PyErr_Clear();
  }
  Py_DecRef(module);
  Py_Exit(type == nullptr ? 0 : 1);
}

}  // namespace gavel::fork_server
