#pragma once

#include "core/logs/logdocument.h"
#include "core/logs/logfeed.h"
#include "core/workspace/workspace.h"
#include "ui/commands/toolsubject.h"
#include "ui/kit/findbar.h"

class QComboBox;
class QStackedWidget;

namespace Podhatch {

class LogView;
class ProblemNotice;
class TextLabel;

// The merged logs of some pods or workloads, with the controls for them.
class LogTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    LogTab(Workspace &workspace, ClusterPtr cluster, QList<ObjectRef> objects, const QString &container, bool previous,
           QWidget *parent = nullptr);
    ~LogTab() override;

    ToolSubject subject() const override;
    const LogDocument &document() const { return m_document; }
    void saveAs(const QString &path);

private:
    QWidget *buildBar();
    void restart();
    void feedChanged();
    void updateLabels();
    void updateStatus();
    void find(FindBar::Step step);
    void chooseFile();

    ClusterPtr m_cluster;
    QList<ObjectRef> m_objects;
    LogDocument m_document;
    std::unique_ptr<LogFeed> m_feed;
    LogView *m_view;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    QStackedWidget *m_pages;
    FindBar *m_find;
    QComboBox *m_containers;
    QComboBox *m_range;
    TextLabel *m_status;
    QAction *m_previous = nullptr;
    QAction *m_times = nullptr;
    QPointer<QObject> m_search;
    std::optional<std::pair<WatchState, bool>> m_shownState;
};

} // namespace Podhatch
