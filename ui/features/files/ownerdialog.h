#pragma once

#include "core/filetools/ownerchange.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace Podhatch {

class Notice;

// Asks for the new user and group of some files, and stays open until they have them.
class OwnerDialog : public QDialog
{
    Q_OBJECT

public:
    OwnerDialog(FileSystemPtr system, const QList<FileEntry> &entries, QWidget *parent); // Named by their paths.

signals:
    void worked(); // Some files may have changed, even if it has failed.

private:
    void updateButton();
    void start(const Result<Permit> &permit);

    const FileSystemPtr m_system;
    QByteArrayList m_paths;
    QLineEdit *m_user;
    QLineEdit *m_group;
    QCheckBox *m_inside;
    Notice *m_notice;
    QPushButton *m_confirm = nullptr;
    QPointer<QObject> m_work;
};

} // namespace Podhatch
