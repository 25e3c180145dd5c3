// The part of CPython's C interface that the fork server uses. These functions are the same in all the
// versions that it serves, so one library fits them all, and it is built without Python's headers.

#pragma once

#include <cstdio>

#pragma GCC visibility push(default)
extern "C" {

struct PyObject;

const char* Py_GetVersion();
int Py_AtExit(void (*function)());
[[noreturn]] void Py_Exit(int status);
void Py_IncRef(PyObject* object);
void Py_DecRef(PyObject* object);

int PyGILState_Ensure();
void PyOS_BeforeFork();
void PyOS_AfterFork_Child();

PyObject* PyImport_ImportModule(const char* name);
PyObject* PyImport_AddModule(const char* name);
PyObject* PyModule_GetDict(PyObject* module);
PyObject* PySys_GetObject(const char* name);
PyObject* PyEval_GetBuiltins();

PyObject* PyDict_New();
PyObject* PyDict_Copy(PyObject* dict);
void PyDict_Clear(PyObject* dict);
PyObject* PyDict_GetItemString(PyObject* dict, const char* key);
int PyDict_SetItemString(PyObject* dict, const char* key, PyObject* value);
int PyDict_DelItemString(PyObject* dict, const char* key);
PyObject* PyUnicode_DecodeFSDefault(const char* text);
PyObject* PyUnicode_DecodeFSDefaultAndSize(const char* text, long size);
long PyLong_AsLong(PyObject* number);
int PyObject_IsTrue(PyObject* object);
PyObject* PyObject_CallFunctionObjArgs(PyObject* function, ...);
PyObject* PyObject_CallMethod(PyObject* object, const char* name, const char* format, ...);

int PyErr_GivenExceptionMatches(PyObject* given, PyObject* wanted);
void PyErr_Clear();
void PyErr_Print();
void PyErr_Fetch(PyObject** type, PyObject** value, PyObject** traceback);
void PyErr_Restore(PyObject* type, PyObject* value, PyObject* traceback);
void PyErr_NormalizeException(PyObject** type, PyObject** value, PyObject** traceback);

PyObject* PyRun_FileExFlags(FILE* file, const char* name, int start, PyObject* globals, PyObject* locals,
                            int closes, void* flags);
PyObject* PyRun_StringFlags(const char* code, int start, PyObject* globals, PyObject* locals, void* flags);
}
#pragma GCC visibility pop

/// The `start` for a whole module.
constexpr int kPyFileInput = 257;
