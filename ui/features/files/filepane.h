#pragma once

#include "ui/commands/actionset.h"
#include "ui/features/files/fileview.h"

#include <QPointer>

class QLineEdit;

namespace Podhatch {

class FileActions;
class LeaseBar;
class Notice;
class PaneBar;
class PaneWatch;
class ProblemNotice;
class TextLabel;

// Browses one file system at a time.
class FilePane : public QWidget
{
    Q_OBJECT

public:
    static CommandGroup commands();

    explicit FilePane(Desk &desk, QWidget *parent = nullptr);
    ~FilePane() override;

    void showSystem(const FileSystemPtr &system);
    const FileSystemPtr &system() const { return m_browser->system(); }
    const QByteArray &folder() const { return m_model->folder(); }
    const QByteArray &wantedFolder() const { return m_wanted; } // The last that it was told to list.
    bool isCutOff() const { return m_isCutOff; }                // The last listing did not reach the container.
    void setOther(FilePane *other);                             // The pane that copies and syncs go to.
    FilePane *other() const { return m_other; }
    Subject subject(); // What its commands act on.

    void browse(const QByteArray &path);    // Of a folder, or of a file, which it then selects.
    void showEntry(const QByteArray &path); // Selected in the folder around it, even if it is a folder itself.
    void refresh();
    // Selects that entry once it is listed, and with `renames` lets the user type its name.
    void reveal(const QByteArray &name, bool renames = false);
    // Asks the user to browse to where these files should go.
    void offerToReceive(const FileSelection &files);

    FileBrowser &browser() { return *m_browser; }
    FileView &view() { return *m_view; }
    FileListModel &model() { return *m_model; }
    Notice &prompt() { return *m_prompt; } // For questions, and for what an action could not do.
    void complain(const QString &text);
    bool mayChange(const FileSystem &place); // If not, the prompt says why.

signals:
    void placeChanged();
    void connectionChanged();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *buildFooter();
    void watchSystem();
    void load(const QByteArray &path, const QByteArray &selected);
    void pointAt(const QByteArray &name);
    void showRevealed();
    void noteConnection(const Result<Listing> &listing);
    void lookAgain(); // A refresh that the user did not ask for.
    void showListing(const Listing &listing, FileListModel::Order order);
    void placeProblem(bool isAboveRows);
    void showProblem(const Error &error);
    void rememberSelection();
    QString summary() const;
    QString reasonForNoRows() const;
    void updateSummary();

    Desk &m_desk;
    std::unique_ptr<FileBrowser> m_browser;
    FileListModel *m_model;
    FileView *m_view;
    ActionSet *m_commands;
    PaneBar *m_bar;
    LeaseBar *m_lease;
    ProblemNotice *m_problem;
    Notice *m_prompt;
    QLineEdit *m_filter;
    TextLabel *m_summary;
    TextLabel *m_space;
    FileActions *m_actions = nullptr;
    QPointer<FilePane> m_other;
    QByteArray m_wanted;
    bool m_isCutOff = false;
    QPointer<QObject> m_loading;
    QPointer<QObject> m_looking;
    QPointer<PaneWatch> m_watch;
    bool m_hasLostFolder = false; // The problem on show is about the folder on show.
    QMetaObject::Connection m_routeChanges;

    // What outlasts a reset of the model.
    QSet<QByteArray> m_selected;
    QByteArray m_current;
    QByteArray m_revealed;
    bool m_renamesRevealed = false;
};

} // namespace Podhatch
