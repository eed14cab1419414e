#pragma once

#include "core/files/filesession.h"

#include <QMenu>
#include <QPointer>

class QFileDialog;
class QToolButton;

namespace Podhatch {

class FileDesk;
class FilePane;

// All that can be done with a pane's folder and selection, with the keys and the menu for it.
class FileActions : public QObject
{
    Q_OBJECT

public:
    FileActions(FilePane &pane, FileDesk &desk);

    QMenu *menu() const { return m_menu; }
    QToolButton *sendButton() const;
    void setOther(FilePane *other);
    void update();

private:
    enum class Needs { Folder, Selection, OneItem, OneFile };

    QAction *add(Needs needs, const char *iconName, const QString &text, const char *objectName,
                 const QKeySequence &keys, const std::function<void()> &run);
    void addOpening();
    void addCopying();
    void addChanging();

    void open();
    void download();
    void upload(bool folder);
    QFileDialog *fileDialog(const QString &title);
    void makeFolder();
    void rename(const QByteArray &path, const QByteArray &name);
    void confirmDelete();
    void changePermissions();
    void change(const std::function<Result<Done>(FileSession &)> &work, const std::function<void()> &onSuccess = {});
    void complain(const QString &text);

    FilePane &m_pane;
    FileDesk &m_desk;
    QPointer<FilePane> m_other;
    QMenu *m_menu;
    QList<std::pair<QAction *, Needs>> m_actions;
    QList<QAction *> m_containerOnly;
    QAction *m_send = nullptr;
    QAction *m_sync = nullptr;
};

} // namespace Podhatch
