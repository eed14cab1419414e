#pragma once

#include "core/mount/mount.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace Podhatch {

class Notice;

// Asks where to mount a folder, and stays open until it is mounted.
class MountDialog : public QDialog
{
    Q_OBJECT

public:
    MountDialog(FileSystemPtr system, QByteArray path, QString journalFolder, QWidget *parent);

signals:
    void mounted(Podhatch::Mount *mount); // For the receiver to take.

private:
    QString usualFolder() const;
    QString chosenFolder() const;
    void browse();
    void confirm();
    void start(const std::optional<Permit> &permit);
    void showError(const Error &error);
    void updateButton();

    const FileSystemPtr m_system;
    const QByteArray m_path;
    const QString m_journalFolder;
    QLineEdit *m_folder;
    QCheckBox *m_readOnly;
    Notice *m_notice;
    QPushButton *m_start;
    bool m_isPossible = true;
    bool m_isStarting = false;
};

} // namespace Podhatch
