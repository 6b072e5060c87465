// Reads a scene through FileUtils, so that search paths and an APK's assets work.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "crankie.h"

namespace crankie {

/// Owns a backdrop of the C ABI.
using Handle = std::unique_ptr<CrankieBackdrop, decltype(&crankie_free)>;
/// Told how many files are read, and how many are known of so far.
using OnProgress = std::function<void(unsigned done, unsigned total)>;

/// On failure the handle is empty, and `error` names every file at fault.
Handle load(const std::string& path, const OnProgress& onProgress, std::string& error);

} // namespace crankie
