#pragma once

#include "core/logs/logdocument.h"
#include "core/logs/logfeed.h"
#include "ui/commands/actionset.h"
#include "ui/commands/savedtab.h"
#include "ui/kit/findbar.h"

class QComboBox;
class QStackedWidget;

namespace Podhatch {

class LogView;
class ProblemNotice;
class TextLabel;

// The merged logs of some pods or workloads, with the controls for them.
class LogTab : public QWidget, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    static CommandGroup commands();
    static TabKind tabKind();

    LogTab(Desk &desk, QList<ObjectRef> objects, const QString &container, bool previous, QWidget *parent = nullptr);
    ~LogTab() override;

    Subject subject() const override;
    SavedTab saved() const override;
    const LogDocument &document() const { return m_document; }
    void saveAs(const QString &path);

private:
    static QWidget *rebuild(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state);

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
    ActionSet *m_actions;
    QAction *m_previous;
    QAction *m_times;
    QPointer<QObject> m_search;
    std::optional<std::pair<WatchState, bool>> m_shownState;
};

} // namespace Podhatch
