#include "ui/features/manifest/manifesttab.h"

#include "core/base/text.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/manifest/changenotice.h"
#include "ui/features/manifest/reviewpage.h"
#include "ui/kit/codeedit.h"
#include "ui/kit/focus.h"
#include "ui/kit/keyrules.h"
#include "ui/kit/painting.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ManifestTab::ManifestTab(Desk &desk, ClusterPtr cluster, QWidget *parent)
    : QWidget(parent)
    , m_cluster(std::move(cluster))
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_changed(new ChangeNotice)
    , m_edit(new CodeEdit)
    , m_review(new ReviewPage)
    , m_pages(new PageStack)
    , m_find(new FindBar(FindBar::Step::Next))
    , m_title((new TextLabel)->elided())
    , m_actions(new ActionSet(desk, Scope::Manifest, this))
    , m_reveal(m_actions->action("manifest.reveal"))
    , m_managed(m_actions->action("manifest.managed"))
{
    m_banner->setObjectName("manifestNotice");
    m_page->setObjectName("manifestPage");
    m_edit->setAccessibleName(tr("YAML"));
    m_edit->setIndentsWithSpaces(true);
    m_edit->attach(m_find);
    m_actions->addToMenuOf(*m_edit);
    for (QWidget *page : std::initializer_list<QWidget *>{m_page, m_edit, m_review})
        m_pages->addWidget(page);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_banner);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_changed); // Below the text, which then stays where it is.
    layout->addWidget(m_find);
    setFocusProxy(m_pages);
    connect(m_edit, &QPlainTextEdit::modificationChanged, this, &ManifestTab::updateActions);
    connect(m_page, &ProblemNotice::retryRequested, this, &ManifestTab::load);
    connect(m_page, &ProblemNotice::worthRetrying, this, &ManifestTab::load);
    connect(m_changed, &ChangeNotice::loadRequested, m_actions->action("manifest.reload"), &QAction::trigger);
    connect(m_cluster.get(), &Cluster::marksChanged, this, &ManifestTab::followMark);
}

// The text stays, so that nothing typed is lost. What is being applied reports its own refusal.
void ManifestTab::followMark()
{
    const Result<Done> allowed = m_cluster->allowChange();
    if (m_work || m_pages->currentWidget() == m_page || (allowed && m_banner->text() != m_readOnlyText))
        return;
    m_pages->setCurrentWidget(m_edit);
    m_banner->hide();
    updateActions();
    if (allowed)
        return;
    m_banner->present("lock", Tone::Muted, {}, allowed.error().message);
    m_readOnlyText = m_banner->text();
}

Subject ManifestTab::subject() const
{
    return m_proposal.edited ? Subject::of({*m_proposal.edited}) : Subject{m_cluster};
}

QWidget *ManifestTab::buildBar()
{
    m_title->setContentsMargins(4, 0, 0, 0);
    auto *bar = new ToolRow;
    bar->add(m_title, 1);
    m_actions->addButtonsTo(*bar);
    return bar;
}

void ManifestTab::edit(const ObjectRef &object)
{
    m_proposal.edited = object;
    m_title->setText(object.text()
                     + (object.namespaceName.isEmpty() ? QString() : u" · "_s + printable(object.namespaceName)));
    m_page->present("waiting", Tone::Muted, tr("Loading %1…").arg(object.text()));
    load();
}

void ManifestTab::compose(const QString &namespaceName)
{
    m_proposal.namespaceName = namespaceName;
    m_title->setText(tr("New objects that name no namespace go to \"%1\"").arg(printable(namespaceName)));
    m_edit->setPlaceholderText(tr("Paste the YAML or JSON of one or more objects, then press Review and apply."));
    setText({});
}

void ManifestTab::offer(const QString &text, const QString &title, const QString &namespaceName)
{
    m_proposal.namespaceName = namespaceName;
    m_title->setText(tr("%1 · objects that name no namespace go to \"%2\"").arg(title, printable(namespaceName)));
    setText(text);
    review(false);
}

void ManifestTab::askToLoad()
{
    if (!isWindowModified()) {
        load();
        return;
    }
    m_banner->present("warning", Tone::Warning, {}, tr("Loading it again drops your changes."));
    makeDestructive(*m_banner->addButton(tr("Drop my changes"), "reloadButton", [this] { load(); }));
    focusSoon(m_banner->addButton(tr("Keep editing"), "dismissButton", [this] { backToText(); }));
}

void ManifestTab::load()
{
    const ObjectRef object = *m_proposal.edited;
    m_edit->setReadOnly(true);
    delete m_work;
    m_work = fetchObject(object, this)->then([this, object](const Result<QJsonObject> &json) {
        m_work.clear();
        m_edit->setReadOnly(false);
        updateActions();
        if (!json && m_proposal.original.isEmpty()) {
            m_page->presentError(json.error(), m_cluster, {object.namespaceName, {}, {}});
        } else if (!json) {
            m_banner->present("failed", Tone::Bad, {}, json.error().message, json.error().advice);
        } else if (showObject(*json); !m_cluster->allowChange()) {
            followMark();
        } else {
            mayDo(u"patch"_s, object, {}, this)->then([this, object](const Result<bool> &allowed) {
                if (allowed && !*allowed && !m_banner->isVisible())
                    m_banner->present("lock", Tone::Muted, {}, tr("You can read this but not change it."),
                                      missingVerbAdvice(u"patch"_s, printable(object.kind.resource)));
            });
        }
    });
    updateActions();
}

void ManifestTab::showObject(const QJsonObject &object)
{
    m_proposal.original = object;
    m_proposal.secrets = m_reveal->isChecked() ? Secrets::Shown : Secrets::Masked;
    setText(manifestText(object, m_proposal.secrets, m_managed->isChecked()));
    m_changed->follow(*m_proposal.edited, object);
}

void ManifestTab::setText(const QString &text)
{
    m_edit->replaceText(text, u"object.yaml"_s);
    backToText();
}

// An answer from the server must not pull the focus out of whatever the user has turned to meanwhile.
bool ManifestTab::holdsFocus() const
{
    const QWidget *focused = window()->focusWidget();
    return isVisible() && (!focused || focused == window() || isAncestorOf(focused));
}

void ManifestTab::backToText()
{
    const bool hadFocus = holdsFocus();
    m_banner->hide();
    m_pages->setCurrentWidget(m_edit);
    if (hadFocus)
        m_edit->setFocus();
    updateActions();
}

void ManifestTab::review(bool isForced)
{
    m_proposal.isForced = isForced;
    m_proposal.text = m_edit->document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
    await(m_proposal.dryRun(m_cluster, this), Proposal::Run::Dry);
}

// What is applied is the text that was reviewed.
void ManifestTab::apply(const Result<Permit> &permit)
{
    await(permit ? m_proposal.apply(*permit, this) : Job<QList<Proposal::Outcome>>::finished(permit.error(), this),
          Proposal::Run::Real);
}

void ManifestTab::await(Job<QList<Proposal::Outcome>> *work, Proposal::Run run)
{
    m_isApplying = run == Proposal::Run::Real;
    m_changed->setHeld(m_isApplying);
    if (holdsFocus()) // It stays in the tab when the button that has it goes.
        m_pages->currentWidget()->setFocus();
    m_edit->setReadOnly(true);
    m_banner->present("waiting", Tone::Muted, {},
                      m_isApplying ? tr("Applying…") : tr("Asking the server what would change…"));
    m_work = work->then([this, run](const Result<QList<Proposal::Outcome>> &outcomes) {
        m_work.clear();
        m_isApplying = false;
        m_edit->setReadOnly(false);
        const QString title = m_proposal.edited ? placeOf(*m_proposal.edited) : QString();
        judge(outcomes ? *outcomes : QList{Proposal::Outcome{title, outcomes.error()}}, run);
        m_changed->setHeld(false);
        updateActions();
    });
    updateActions();
}

void ManifestTab::judge(const QList<Proposal::Outcome> &outcomes, Proposal::Run run)
{
    QList<Error> errors;
    for (const Proposal::Outcome &outcome : outcomes) {
        if (outcome.error)
            errors.append(*outcome.error);
    }
    const bool isDry = run == Proposal::Run::Dry;
    const bool changes =
        std::ranges::any_of(outcomes, [](const Proposal::Outcome &each) { return !each.diff.isEmpty(); });
    // Someone who has typed on during the dry run must not apply it with their next space or Enter.
    const bool isAttended = holdsFocus() && !isTypingOutside(*m_banner);
    m_review->showOutcomes(outcomes, run);
    backToText();
    if (errors.isEmpty() && !isDry && m_proposal.edited) {
        showObject(outcomes.first().result);
    } else if (errors.isEmpty() || outcomes.size() > 1) {
        m_pages->setCurrentWidget(m_review);
        if (holdsFocus())
            m_review->setFocus();
    }

    const QString summary = outcomes.size() == 1 ? m_review->lines().first() : m_review->tally();
    if (!errors.isEmpty() && outcomes.size() == 1) {
        showRefusal(errors, outcomes.first().title.isEmpty() ? tr("Not applied") : summary);
    } else if (!errors.isEmpty()) {
        const QString some = isDry ? tr("%1 of %2 objects would be refused") : tr("%1 of %2 objects were not applied");
        showRefusal(errors, some.arg(errors.size()).arg(outcomes.size()));
    } else if (isDry && changes) {
        offerToApply(summary, isAttended);
    } else {
        QStringList notes = outcomes.first().warnings;
        if (const ResourceKind kind = m_proposal.edited.value_or(ObjectRef()).kind;
            !isDry && (kind.is(u"configmaps") || kind.is(u"secrets")))
            notes.append(tr("A container reads its variables only when it starts. To have that now, restart its "
                            "workload or delete its pod."));
        m_banner->present("passed", Tone::Good, summary, isDry ? tr("This would change nothing.") : tr("Applied."),
                          notes.join(u' '));
        m_edit->document()->setModified(isDry && m_edit->document()->isModified());
    }
    m_banner->addButton(m_pages->currentWidget() == m_review ? tr("Back to the text") : tr("Dismiss"), "dismissButton",
                        [this] { backToText(); });
}

void ManifestTab::showRefusal(const QList<Error> &errors, const QString &title)
{
    const bool isConflict =
        std::ranges::all_of(errors, [](const Error &error) { return error.kind == Error::Kind::Changed; });
    m_banner->present(isConflict ? "warning" : "failed", isConflict ? Tone::Warning : Tone::Bad, title,
                      sentence(errors.first().message), errors.first().advice);
    if (isConflict)
        m_banner->addButton(tr("Review mine over theirs"), "forceButton", [this] { review(true); });
    if (isConflict && m_proposal.edited)
        m_banner->addButton(tr("Load theirs, drop mine"), "reloadButton", [this] { load(); });
}

void ManifestTab::offerToApply(const QString &title, bool takesFocus)
{
    m_banner->present("info", Tone::Accent, title, tr("The server accepts this. Nothing has changed yet."));
    QPushButton *button = m_banner->addButton(
        tr("Apply to %1").arg(withoutMnemonics(printable(m_cluster->id().name))), "applyButton", [this] {
            askPermit(
                m_cluster, Risk::Loss, tr("Apply"), this, [this](const Result<Permit> &permit) { apply(permit); },
                m_review->lines());
        });
    if (takesFocus)
        button->setFocus(Qt::TabFocusReason);
}

void ManifestTab::updateActions()
{
    const bool isObject = m_proposal.edited.has_value();
    setWindowModified(m_edit->document()->isModified() || m_isApplying);
    m_reveal->setVisible(isSecret(m_proposal.original));
    m_managed->setVisible(isObject);
    QAction *reload = m_actions->action("manifest.reload");
    reload->setVisible(isObject);
    m_reveal->setEnabled(!isWindowModified() && !m_work);
    m_managed->setEnabled(!isWindowModified() && !m_work && !m_proposal.original.isEmpty());
    reload->setEnabled(isObject && !m_work);
    m_actions->action("manifest.review")
        ->setEnabled((isWindowModified() || (!isObject && !m_edit->document()->isEmpty())) && !m_work
                     && m_pages->currentWidget() == m_edit);
}

void ManifestTab::closeEvent(QCloseEvent *event)
{
    if (!isWindowModified())
        return;
    event->ignore();
    m_banner->present("warning", Tone::Warning, {},
                      m_isApplying ? tr("This is being applied. Closing now may leave some of it out.")
                                   : tr("Your changes are not applied."));
    QPushButton *drop = m_banner->addButton(tr("Close anyway"), "discardButton", [this] {
        setWindowModified(false);
        close();
    });
    makeDestructive(*drop);
    focusSoon(
        m_banner->addButton(m_isApplying ? tr("Wait") : tr("Keep editing"), "dismissButton", [this] { backToText(); }));
}

} // namespace Podhatch
