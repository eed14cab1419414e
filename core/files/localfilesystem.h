#pragma once

#include "core/files/filesystem.h"

namespace Podhatch {

// This computer's files.
class LocalFileSystem : public FileSystem
{
public:
    QString title() const override;
    bool isLocal() const override { return true; }
    QJsonObject address() const override { return {}; }
    Job<QString> *instance(QObject *owner) const override;
    Job<QByteArrayList> *volumes(QObject *owner) const override;
    Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check,
                                              const OnSilence &onSilence) const override;
};

} // namespace Podhatch
