#pragma once

#include "core/files/filesystem.h"

namespace Podhatch {

// This computer's files, through POSIX calls: Qt's own cannot name a file that is not valid UTF-8.
class LocalFileSystem : public FileSystem
{
public:
    QString title() const override;
    bool isLocal() const override { return true; }
    Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check) const override;
};

} // namespace Podhatch
