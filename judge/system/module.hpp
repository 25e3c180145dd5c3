#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

#include "judge/system/installation.hpp"

namespace gavel {

/// A function of one of Gavel's modules, which is loaded now and stays loaded. A module wraps a library that
/// is slow to load, so that only the commands that need the library pay for it.
template <typename Function>
Function& module_function(const std::string& module, const char* name) {
  void* library = ::dlopen(installed("libexec/gavel/" + module + ".so").c_str(), RTLD_LAZY);
  void* function = library == nullptr ? nullptr : ::dlsym(library, name);
  if (function == nullptr) throw std::runtime_error(std::string("cannot load ") + ::dlerror());
  return *reinterpret_cast<Function*>(function);
}

}  // namespace gavel
