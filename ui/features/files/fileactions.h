#pragma once

#include "core/files/filesession.h"
#include "ui/commands/actionset.h"

#include <QMenu>

class QFileDialog;

namespace Podhatch {

class FilePane;

// The work behind the commands for a pane's folder and selection, and the menu of them.
class FileActions : public QObject
{
    Q_OBJECT

public:
    static CommandGroup sendingCommands();
    static CommandGroup clipboardCommands();
    static CommandGroup changingCommands();

    FileActions(FilePane &pane, Desk &desk, ActionSet &actions);

    QMenu *menu() const { return m_menu; }
    void update();

private:
    using Work = std::function<Result<Done>(FileSession &)>;
    static constexpr auto sendId = "files.send";
    static constexpr QLatin1String cutFormat{"application/x-podhatch-cut"};

    void nameSending(bool hasOther);
    void open();
    void download();
    void upload(bool folder);
    QFileDialog *fileDialog(const QString &title);
    void copyToClipboard(bool cuts);
    void copyPaths();
    void paste();
    void make(FileEntry::Type type);
    void rename(const QByteArray &path, const QByteArray &name);
    void addCancelButton(bool takesFocus);
    void confirmMove();
    void confirmDelete();
    void changePermissions();
    void askForOwner();
    void change(Risk risk, const QString &buttonText, const Work &work, const std::function<void()> &onSuccess = {});

    FilePane &m_pane;
    Desk &m_desk;
    ActionSet &m_actions;
    QMenu *m_menu;
};

} // namespace Podhatch
