#pragma once

#include "core/api/pod.h"
#include "core/api/resourcemodel.h"
#include "core/api/workspace.h"

#include "ui/files/filedrag.h"

#include <QWidget>

class QStackedWidget;
class QTreeView;

namespace Podhatch {

class ProblemNotice;
class ResourceFilter;

enum class PodTool { Shell, Files, CustomShell, Attach, Command };

// The live table of pods, or the reason why there is none.
class PodBrowser : public QWidget
{
    Q_OBJECT

public:
    explicit PodBrowser(Workspace &workspace, QWidget *parent = nullptr);

    void showPods(const ClusterPtr &cluster, const QString &namespaceName); // Empty for all namespaces.
    void setFilter(const QString &text);
    void focusTable(); // Selects the first pod, if none is.
    // Asks which container if the pod has several.
    void open(PodTool tool, const QString &namespaceName, const QString &pod, const FileSelection &dropped = {});
    void useForPicking(); // Leaves only opening, by shellAction() or the mouse.

    const WatchState &state() const { return m_model.state(); }
    QString countText() const;
    QAction *shellAction() const { return m_shell; }
    QAction *commandAction() const { return m_command; }
    QAction *filesAction() const { return m_files; }

signals:
    void changed();
    // Shells or a command, in the default container of each.
    void severalRequested(Podhatch::PodTool tool, const Podhatch::ClusterPtr &cluster,
                          const QList<Podhatch::ContainerRef> &pods);
    void droppedBesideRows(const QList<QUrl> &urls);
    void openRequested(Podhatch::PodTool tool, const Podhatch::ClusterPtr &cluster,
                       const Podhatch::ContainerRef &container, const Podhatch::FileSelection &dropped);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refresh();
    void presentEmpty();
    void fitColumns();
    void openSelected(PodTool tool, const FileSelection &dropped = {});
    void chooseContainer(PodTool tool, const ClusterPtr &cluster, const Pod &pod, const FileSelection &dropped);

    ClusterPtr m_cluster;
    QString m_namespace;
    ResourceModel m_model;
    ResourceFilter *m_filter;
    QTreeView *m_table;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    QStackedWidget *m_stack;
    QAction *m_shell;
    QAction *m_files;
    QAction *m_command;
    QList<QAction *> m_forOnePod;
    std::optional<Error> m_shownError;
    ProblemNotice *m_errorShownIn = nullptr;
};

} // namespace Podhatch
