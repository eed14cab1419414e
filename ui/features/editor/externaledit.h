#pragma once

#include "core/files/remotefile.h"
#include "ui/kit/activityrow.h"

#include <QTemporaryDir>

namespace Podhatch {

// Opens a private copy of a file in the desktop's program for it, and uploads each save.
class ExternalEdit : public ActivityRow
{
    Q_OBJECT

public:
    ExternalEdit(const FileSystemPtr &system, const QByteArray &path, QWidget *parent = nullptr);

signals:
    void saved();

private:
    void openCopy();
    void upload();
    void sendLatest(const Result<Permit> &permit);
    void showSaveError(const Error &error);
    void present(const char *iconName, Tone tone, const QString &status, const std::optional<Error> &failure = {});

    RemoteFile m_file;
    QTemporaryDir m_folder;
    QString m_copy;
    QByteArray m_latest; // Its content when it was last read.
    QPointer<QObject> m_reading;
    bool m_isDue = false;
};

} // namespace Podhatch
