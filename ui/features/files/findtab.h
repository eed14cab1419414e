#pragma once

#include "core/filetools/filesearch.h"
#include "ui/commands/actionset.h"

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace Podhatch {

class FilePane;
class HitList;
class Notice;
class PageStack;
class ProblemNotice;
class TextLabel;

// Searches below one folder, and leads from each result to its file.
class FindTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    FindTab(Desk &desk, FilePane &pane); // Of the folder that it shows.

    Subject subject() const override;

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    static CommandGroup commands();
    QWidget *buildBar();
    void connectList();
    void start();
    void take(const SearchNews &news);
    void finish(const Result<SearchEnd> &end);
    void showStatus(const QString &state);
    void showGaps();
    QByteArray currentPath() const; // Empty if there is none.
    void showInPane();

    Desk &m_desk;
    QPointer<FilePane> m_pane;
    const FileSystemPtr m_system;
    const QByteArray m_folder;
    ActionSet *m_actions;
    QLineEdit *m_name;
    QLineEdit *m_text;
    QCheckBox *m_case;
    QPushButton *m_button;
    TextLabel *m_status;
    PageStack *m_pages;
    ProblemNotice *m_page;
    HitList *m_list;
    ProblemNotice *m_problem;
    Notice *m_gaps;
    QPointer<QObject> m_search;
    SearchNews m_news;
};

} // namespace Podhatch
