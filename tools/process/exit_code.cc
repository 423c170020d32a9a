#include "tools/process/exit_code.h"

#include <new>
#include <system_error>

#include "tools/process/console.h"

namespace slidestar {

int exit_code_of(const std::function<int()>& command) {
  int code = kExitError;
  try {
    code = command();
  } catch (const std::bad_alloc&) {
    print_error("out of memory; a smaller --memory or --partition may help");
  } catch (const std::exception& error) {
    const auto* const system_error = dynamic_cast<const std::system_error*>(&error);
    if (system_error != nullptr && system_error->code() == std::errc::broken_pipe) {
      code = kExitSuccess;  // The reader, such as head, has all that it wants.
    } else {
      print_error(error.what());
    }
  }
  clear_progress();
  return interrupted() ? kExitInterrupted : code;
}

}  // namespace slidestar
