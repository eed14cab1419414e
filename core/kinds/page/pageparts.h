#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/health.h"

namespace Podhatch {

// What a link on a page does. The window knows how.
struct PageLink
{
    enum class Action {
        Open,
        Toggle,
        Retry,
        Shell,
        DebugCopy,
        Files,
        Logs,
        PreviousLogs,
        Forward,
        Yaml,
        Pods,
        CopyKey,
        EditKey,
        Timeline,
        UndoRollout,
        ResumeRollout,
        ContextSettings,
        ChartRange,
        RetryUsage,
    };

    bool operator==(const PageLink &) const = default;

    Action action;
    QString argument = {}; // The fold, folder, port or key.
    QString container = {};
    std::optional<ObjectRef> object = {}; // Without its cluster. If unset, the page's own.
};

// A run of text.
struct PageSpan
{
    static PageSpan plain(const QString &text, Health health = Health::Unknown) { return {text, {}, health}; }
    static PageSpan quiet(const QString &text) { return {text, {}, Health::Done}; }
    static PageSpan linked(const QString &text, const PageLink &link) { return {text, link}; }
    bool operator==(const PageSpan &) const = default;

    QString text;
    std::optional<PageLink> link = {};
    Health health = Health::Unknown; // It tints the text.
};
using Phrase = QList<PageSpan>;

Phrase joined(const Phrase &parts, const QString &between = QStringLiteral(" · ")); // Without the empty ones.

// One line of a section.
struct PageFact
{
    bool operator==(const PageFact &) const = default;

    QString label = {};
    Phrase value = {};
    Health health = Health::Unknown; // A dot before it.
    QString aside = {};              // At the right edge.
    QString detail = {};             // Below it.
    std::optional<double> fill = {}; // A meter below it, which takes the health in the dot's place.
    int depth = 0;                   // How far down a path it is.
    bool isVerbatim = false;         // In a font of fixed width.
    QString id = {};                 // For a fact whose label and first words may change.
};

struct PageSection
{
    // What lookups have left unknown. A section with any of these never says that it is empty.
    struct Gaps
    {
        bool isEmpty() const { return !isLoading && denied.isEmpty() && failed.isEmpty() && partial.isEmpty(); }

        bool isLoading = false;
        QStringList denied; // These name resources.
        QStringList failed;
        QStringList partial;
        QString failure; // The words of the first.
    };

    // An empty value adds nothing.
    void add(const QString &label, const QString &value, Health healthOfValue = Health::Unknown);
    void addPhrase(const QString &label, const Phrase &value);

    QString title = {};
    QList<PageFact> facts = {};
    Health health = Health::Unknown;
    QString aside = {};
    QString whenEmpty = {}; // Without this, an empty section is left out.
    bool isCard = false;
    bool hasShortLabels = false;
    QString fold = {}; // If set, its facts show only while the user has this fold open.
    Gaps gaps = {};
};

} // namespace Podhatch
