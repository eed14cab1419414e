#pragma once

#include "core/cluster/objectref.h"
#include "ui/kit/theme.h"

#include <QWidget>

#include <functional>

namespace Podhatch {

class Desk;
class ResourceTable;

// These are stored.
namespace PageId {
constexpr QLatin1StringView overview("overview");
constexpr QLatin1StringView releases("releases");
constexpr QLatin1StringView forwards("forwards");
} // namespace PageId

// What the sidebar shows beside a page's name.
struct PageBadge
{
    bool operator==(const PageBadge &) const = default;

    qsizetype count = 0;     // Nothing is shown for 0.
    Tone tone = Tone::Muted; // Any other makes it a pill.
    QString meaning = {};    // For a screen reader: "4 problems".
};

// What a context shows in place of a table. It is made when first visited, and kept while the context is open.
// Its QWidget::actions() are offered in the palette, and its focus proxy gets the keyboard.
class ContextPage : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    const QStringList &namespaces() const { return m_namespaces; } // Empty for all.
    const PageBadge &badge() const { return m_badge; }
    bool isStarted() const { return m_isStarted; }

    void setNamespaces(const QStringList &names);
    virtual void setFilter(const QString &) {}
    virtual ResourceTable *table() const { return nullptr; } // For the commands that sort it and filter it by status.

signals:
    void badgeChanged();
    void countChanged(int shown, int all); // For the bar.
    void filterRejected();                 // The user wants to see the rows that it hides.

protected:
    // They alternate. A page asks nothing of the cluster after stop(), which comes whenever it goes out of sight.
    // Other namespaces bring a stop() and a start(). Its destructor must end its work too.
    virtual void start() = 0;
    virtual void stop() = 0;

    void setBadge(const PageBadge &badge);
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QStringList m_namespaces;
    PageBadge m_badge;
    bool m_isStarted = false;
};

// A page that every context has. ui/window/pagekinds.cpp lists them.
struct PageKind
{
    enum class Section { Top, Workloads, Network, Configuration, Cluster }; // Of the sidebar. It comes last there.

    QString id;
    QString title;
    const char *icon;
    Section section;
    bool hasFilter = false;    // For a page with a table().
    bool isMadeAtOnce = false; // For a page whose badge needs no request, and so can show before the first visit.
    std::function<ContextPage *(Desk &, const ClusterPtr &)> make;
};

// Takes the window to another place, from a page, a tool or a command. The cluster need not be the one on show.
class Navigator
{
public:
    static Navigator &of(Desk &desk);

    virtual void showObject(const ObjectRef &object) = 0;
    virtual void showTable(const ClusterPtr &cluster, const ResourceKind &kind, const QString &filter) = 0;
    virtual void showPage(const ClusterPtr &cluster, const QString &pageId) = 0;

protected:
    ~Navigator() = default;
};

} // namespace Podhatch
