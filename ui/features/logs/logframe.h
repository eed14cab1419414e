#pragma once

#include "core/logs/logdocument.h"
#include "ui/commands/actionset.h"
#include "ui/kit/findbar.h"

class QLineEdit;
class QStackedWidget;

namespace Podhatch {

class LogFinder;
class LogPane;
class ProblemNotice;
class TextLabel;

// What every log's tab has, wherever its lines come from: the lines, the filter, the search, and saving.
class LogFrame : public QWidget
{
    Q_OBJECT

public:
    ~LogFrame() override;

    const LogDocument &document() const { return m_document; }
    void saveAs(const QString &path);

    void chooseFile();
    void clear() { m_document.clear(); }
    void goToError(bool backwards);
    virtual void updateLabels() = 0; // What stands before each line.

protected:
    LogFrame(Desk &desk, QWidget *parent);

    // `choosers` start the bar, and `below` may be null.
    void arrange(const QWidgetList &choosers, QWidget *below);
    void showLines(bool hasLines); // Or else the page.
    QStringList counts() const;    // The start of the status.
    virtual QString nameToSave() const = 0;

    LogDocument m_document;
    ActionSet *m_actions;
    QLineEdit *m_filter;
    LogPane *m_pane;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    TextLabel *m_status;
    QAction *m_times;

private:
    QStackedWidget *m_pages;
    FindBar *m_find;
    LogFinder *m_finder;
};

} // namespace Podhatch
