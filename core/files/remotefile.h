#pragma once

#include "core/files/document.h"
#include "core/files/filebrowser.h"

#include <QPointer>

namespace Podhatch {

// One file that is loaded whole and saved back, in the built-in editor or by another program.
class RemoteFile : public QObject
{
    Q_OBJECT

public:
    RemoteFile(const FileSystemPtr &system, QByteArray path, qint64 limit, QObject *parent = nullptr);

    const FileSystemPtr &system() const { return m_browser.system(); }
    QString name() const;
    QString title() const;
    const QByteArray &content() const { return m_document.content; } // As last loaded or saved.
    bool isBusy() const { return m_isBusy; }

    void load();
    void save(const Permit &permit, const QByteArray &content);

    // What the user may agree to after this failure, if anything, as the text of a button.
    static QString remedyFor(const Error &error);
    void agreeTo(const Error &error); // For the next save.

signals:
    void loaded();
    void saved();
    void loadFailed(const Podhatch::Error &error);
    void saveFailed(const Podhatch::Error &error);

private:
    FileBrowser m_browser;
    QByteArray m_path;
    qint64 m_limit;
    Document m_document;
    SaveConsent m_consent;
    bool m_isBusy = false;
};

} // namespace Podhatch
