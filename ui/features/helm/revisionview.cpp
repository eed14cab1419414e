#include "ui/features/helm/revisionview.h"

#include "ui/features/helm/ownedlist.h"
#include "ui/kit/codeedit.h"
#include "ui/kit/diffview.h"
#include "ui/views/problemnotice.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace Podhatch {

RevisionView::RevisionView(Desk &desk, const ClusterPtr &cluster, const QString &namespaceName, FindBar &find)
    : m_cluster(cluster)
    , m_notice(new ProblemNotice(desk, Notice::Form::Page))
    , m_objects(new OwnedList(desk, cluster, namespaceName))
    , m_text(new CodeEdit)
    , m_changes(new DiffView)
{
    m_notice->setObjectName("revisionPage");
    m_text->setObjectName("revisionText");
    m_text->setAccessibleName(tr("Text of the revision"));
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->attach(&find);
    for (QWidget *page : std::initializer_list<QWidget *>{m_notice, m_objects, m_text, m_changes})
        addWidget(page);
    m_patience.setSingleShot(true);
    m_patience.callOnTimeout(this, &RevisionView::presentWaiting);
    connect(m_notice, &ProblemNotice::retryRequested, this, &RevisionView::load);
    connect(m_notice, &ProblemNotice::worthRetrying, this, &RevisionView::load);
}

void RevisionView::display(const RevisionContent::Request &request, bool isInForce)
{
    if (m_request == request && m_isInForce == isInForce)
        return;
    const bool conceals = m_request && m_request->secrets == Secrets::Shown && request.secrets == Secrets::Masked;
    const bool isFirst = !m_request;
    m_request = request;
    m_isInForce = isInForce;
    load();
    if (conceals || isFirst)
        presentWaiting();
}

void RevisionView::forget()
{
    delete m_loading;
    m_patience.stop();
    m_request.reset();
    m_records.clear();
    turnTo(m_notice);
    m_text->clear();
    m_changes->clear();
}

bool RevisionView::showsText() const
{
    return currentWidget() == m_text;
}

void RevisionView::load()
{
    if (!m_request)
        return;
    delete m_loading;
    m_patience.start(200ms);
    m_loading = RevisionContent::load(m_cluster, *m_request, m_records, this)
                    ->then([this](const Result<RevisionContent> &content) {
                        m_loading.clear();
                        m_patience.stop();
                        if (content) {
                            m_records = content->records;
                            present(*content);
                            return;
                        }
                        const bool isFinal = content.error().kind == Error::Kind::Damaged;
                        m_notice->presentError(content.error(), isFinal ? nullptr : m_cluster,
                                               {m_request->revision.namespaceName, {}, {}});
                        turnTo(m_notice);
                    });
}

void RevisionView::present(const RevisionContent &content)
{
    using Aspect = RevisionContent::Aspect;
    const Aspect aspect = m_request->aspect;
    QList<DiffView::Part> parts;
    for (const HelmTexts::Change &change : content.changes)
        parts.append({change.title, change.lines});
    m_changes->showParts(parts);
    if (std::exchange(m_aspectInText, aspect) != aspect)
        m_text->clear(); // Otherwise it keeps its place.
    m_text->replaceText(content.text, aspect == Aspect::Notes ? QString() : u"release.yaml"_s);

    if (aspect == Aspect::Objects) {
        m_objects->setObjects(content.objects, m_isInForce && !m_request->revision.status.startsWith("uninstall"_L1));
        turnTo(m_objects);
    } else if (!parts.isEmpty()) {
        turnTo(m_changes);
    } else if (!content.text.isEmpty()) {
        turnTo(m_text);
    } else {
        presentEmpty(content.isWithheld);
        turnTo(m_notice);
    }
}

void RevisionView::presentEmpty(bool isWithheld)
{
    using Aspect = RevisionContent::Aspect;
    const auto say = [this](const QString &title, const QString &text = {}) {
        m_notice->present("release", Tone::Muted, title, text);
    };
    if (isWithheld) {
        m_notice->present("lock", Tone::Muted, tr("The notes are hidden"), tr("Charts often print passwords in them."));
        m_notice->addButton(tr("Show secret values"), "revealNotesButton", [this] { emit revealRequested(); });
    } else if (m_request->aspect == Aspect::SuppliedValues) {
        say(tr("No values were supplied"), tr("This revision uses the chart's defaults."));
    } else if (m_request->aspect == Aspect::ComputedValues) {
        say(tr("This revision has no values"));
    } else if (m_request->aspect == Aspect::Manifest) {
        say(tr("The manifest is empty"));
    } else if (m_request->aspect == Aspect::Notes) {
        say(tr("The chart has no notes"));
    } else {
        say(tr("Nothing differs"), tr("Both revisions have the same chart, values and objects."));
    }
}

void RevisionView::presentWaiting()
{
    m_notice->present("waiting", Tone::Muted, tr("Reading revision %1…").arg(m_request->revision.number));
    turnTo(m_notice);
}

void RevisionView::turnTo(QWidget *page)
{
    const FocusKeeper keeper(*parentWidget());
    setCurrentWidget(page);
}

} // namespace Podhatch
