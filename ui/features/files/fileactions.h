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

    void nameSending(bool hasOther);
    void open();
    void download();
    void upload(bool folder);
    QFileDialog *fileDialog(const QString &title);
    void copyToClipboard();
    void paste();
    void makeFolder();
    void rename(const QByteArray &path, const QByteArray &name);
    void confirmDelete();
    void changePermissions();
    void change(Risk risk, const QString &buttonText, const Work &work, const std::function<void()> &onSuccess = {});
    void complain(const QString &text);

    FilePane &m_pane;
    Desk &m_desk;
    ActionSet &m_actions;
    QMenu *m_menu;
};

} // namespace Podhatch
