#include "Load.h"

#include <vector>

#include "cocos2d.h"

using cocos2d::FileUtils;

namespace crankie {

static void answer(CrankieLoader* loader, const char* path) {
    std::vector<uint8_t> bytes;
    FileUtils* files = FileUtils::getInstance();
    if (files->getContents(path, &bytes) == FileUtils::Status::OK)
        crankie_loader_provide(loader, path, bytes.data(), bytes.size());
    else if (files->isFileExist(path)) // The status of a missing absolute path is not NotExists.
        crankie_loader_fail(loader, path, "FileUtils::getContents failed");
    else
        crankie_loader_missing(loader, path);
}

Handle load(const std::string& path, const OnProgress& onProgress, std::string& error) {
    Handle backdrop(nullptr, crankie_free);
    std::vector<uint8_t> bytes;
    if (FileUtils::getInstance()->getContents(path, &bytes) != FileUtils::Status::OK) {
        error = path + ": FileUtils cannot find or read the scene";
        return backdrop;
    }
    if (CrankieLoader* loader = crankie_loader_new(path.c_str(), bytes.data(), bytes.size())) {
        for (CrankieRequest request; crankie_loader_next_request(loader, &request);) {
            answer(loader, request.path);
            CrankieProgress progress;
            crankie_loader_progress(loader, &progress);
            if (onProgress) onProgress(progress.done, progress.total);
        }
        backdrop.reset(crankie_loader_finish(loader));
    }
    if (!backdrop) error = crankie_last_error();
    return backdrop;
}

} // namespace crankie
