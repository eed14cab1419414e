#include "ui/features/proxy/proxydialog.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/threads/threads.h"
#include "ui/commands/commandids.h"
#include "ui/features/proxy/profileform.h"
#include "ui/kit/notice.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ProxyDialog::ProxyDialog(Desk &desk, ContextId context, QWidget *parent)
    : QDialog(parent)
    , m_desk(desk)
    , m_workspace(desk.workspace())
    , m_context(std::move(context))
    , m_drafts(m_workspace.profiles().all())
    , m_assigned(m_workspace.chosenProfile(m_context))
    , m_fallback(m_workspace.profiles().fallbackOf(m_context))
    , m_default(m_workspace.profiles().defaultId())
    , m_notice(new Notice(Notice::Form::Banner))
{
    setObjectName("proxyDialog");
    setWindowTitle(tr("Proxy settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 620);

    auto *columns = new QHBoxLayout;
    columns->setSpacing(5 * Metric::step);
    columns->addWidget(buildList());
    columns->addWidget(buildEditor(), 1);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setObjectName("saveProfilesButton");
    QPushButton *testButton = buttons->addButton(tr("&Test"), QDialogButtonBox::ActionRole);
    testButton->setObjectName("testProfileButton");
    testButton->setIcon(icon("doctor"));
    testButton->setToolTip(tr("Tries this profile, as it stands, on the current context."));
    m_needProfile.append(testButton);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_notice);
    layout->addLayout(columns, 1);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Save)->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &ProxyDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(testButton, &QPushButton::clicked, this, &ProxyDialog::test);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        keepEdits();
        showRow(row);
    });

    int first = 0;
    for (const ProxyProfile &profile : std::as_const(m_drafts)) {
        if (profile.id == (m_assigned.isEmpty() ? m_default : m_assigned))
            first = m_list->count();
        m_list->addItem(profile.name);
    }
    showRow(-1);
    m_list->setCurrentRow(first);
}

QWidget *ProxyDialog::buildList()
{
    m_list = new QListWidget;
    m_list->setObjectName("profileList");
    m_list->setAccessibleName(tr("Proxy profiles"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QToolButton *create = toolButton("add", tr("New profile"), "newProfileButton");
    QToolButton *copy = toolButton("copy", tr("Duplicate"), "duplicateProfileButton");
    QToolButton *remove = toolButton("delete", tr("Delete"), "deleteProfileButton");
    m_needProfile << copy << remove;
    connect(create, &QToolButton::clicked, this, [this] { add({}); });
    connect(copy, &QToolButton::clicked, this, &ProxyDialog::duplicate);
    connect(remove, &QToolButton::clicked, this, &ProxyDialog::removeCurrent);

    auto *menu = new QMenu(this);
    menu->addAction(tr("Import from environment"), this, &ProxyDialog::importEnvironment);
    menu->addAction(tr("Import from a file…"), this, [this] { chooseFile(false); });
    menu->addAction(tr("Export without passwords…"), this, [this] { chooseFile(true); });
    QToolButton *more = menuButton("menu", tr("Import and export"), "moreProfilesButton", menu);

    auto *tools = new QHBoxLayout;
    tools->setSpacing(Metric::step);
    for (QToolButton *button : {create, copy, remove})
        tools->addWidget(button);
    tools->addStretch();
    tools->addWidget(more);
    auto *panel = new QWidget;
    panel->setFixedWidth(190);
    auto *layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->addWidget(m_list);
    layout->addLayout(tools);
    return panel;
}

QWidget *ProxyDialog::buildEditor()
{
    auto *empty = new Notice(Notice::Form::Page);
    empty->present("settings", Tone::Accent, tr("No proxy profiles yet"),
                   tr("A profile holds a proxy, an SSH bastion or a tunnel command. Pod lists, shells and file copies "
                      "all go through it."));
    empty->addButton(tr("New profile"), "firstProfileButton", [this] { add({}); });
    empty->addButton(tr("Import from environment"), "importEnvironmentButton", [this] { importEnvironment(); });

    m_form = new ProfileForm;
    m_useHere = new QCheckBox(
        tr("Use for the context \"%1\"")
            .arg(withoutMnemonics(fontMetrics().elidedText(printable(m_context.name), Qt::ElideMiddle, 280))));
    m_useHere->setObjectName("useForContext");
    m_useByDefault = new QCheckBox(tr("Use by &default, where a context has no profile and no proxy-url"));
    auto *editor = new QWidget;
    auto *layout = new QVBoxLayout(editor);
    layout->setContentsMargins({});
    layout->addWidget(m_form);
    layout->addStretch();
    layout->addWidget(m_useHere);
    layout->addWidget(m_fallbackRow = buildFallbackRow());
    layout->addWidget(m_useByDefault);
    if (m_context.file.isEmpty())
        m_useHere->hide();

    connect(m_form, &ProfileForm::edited, this, [this] {
        if (QListWidgetItem *item = m_list->item(m_row))
            item->setText(m_form->profile().name);
        showFallback();
    });
    connect(m_useHere, &QCheckBox::clicked, this, [this](bool use) {
        m_assigned = use ? m_drafts.at(m_row).id : QString();
        m_fallback.clear();
        showFallback();
    });
    connect(m_useByDefault, &QCheckBox::clicked, this,
            [this](bool use) { m_default = use ? m_drafts.at(m_row).id : QString(); });

    m_pages = new QStackedWidget;
    m_pages->addWidget(empty);
    m_pages->addWidget(editor);
    return m_pages;
}

QWidget *ProxyDialog::buildFallbackRow()
{
    m_fallbackChooser = new QComboBox;
    m_fallbackChooser->setObjectName("fallbackChooser");
    m_fallbackChooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_fallbackChooser, &QComboBox::activated, this,
            [this] { m_fallback = m_fallbackChooser->currentData().toString(); });
    auto *label = new QLabel(tr("&When it does not answer"));
    label->setBuddy(m_fallbackChooser);
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins(6 * Metric::step, 0, 0, 0);
    layout->addWidget(label);
    layout->addWidget(m_fallbackChooser, 1);
    return row;
}

void ProxyDialog::showFallback()
{
    const ProxyProfile shown = m_form->profile();
    m_fallbackRow->setVisible(!m_context.file.isEmpty() && shown.id == m_assigned && shown.canBeTried());
    m_fallbackChooser->clear();
    m_fallbackChooser->addItem(tr("Report the failure"), QString());
    m_fallbackChooser->addItem(tr("Connect directly"), ProxyProfile::directId.toString());
    for (const ProxyProfile &other : std::as_const(m_drafts)) {
        if (other.id != shown.id)
            m_fallbackChooser->addItem(tr("Use %1").arg(printable(other.name)), other.id);
    }
    m_fallbackChooser->setCurrentIndex(std::max(m_fallbackChooser->findData(m_fallback), 0));
}

void ProxyDialog::showRow(int row)
{
    m_row = row;
    m_pages->setCurrentIndex(row < 0 ? 0 : 1);
    for (QWidget *widget : std::as_const(m_needProfile))
        widget->setEnabled(row >= 0);
    if (row < 0)
        return;
    const ProxyProfile &profile = m_drafts.at(row);
    m_form->setProfile(profile, m_workspace.profiles().byId(profile.id) && keepsStoredPassword(profile), m_drafts);
    m_useHere->setChecked(profile.id == m_assigned);
    showFallback();
    m_useByDefault->setChecked(profile.id == m_default);
}

void ProxyDialog::keepEdits()
{
    if (m_row < 0)
        return;
    m_form->splitAddress();
    m_drafts[m_row] = m_form->profile();
}

void ProxyDialog::add(ProxyProfile profile)
{
    keepEdits();
    if (profile.id.isEmpty())
        profile.id = ProxyProfiles::newId();
    profile.name = ProxyProfiles::unusedName(profile.name.isEmpty() ? tr("New profile") : profile.name, m_drafts);
    // The first profile is meant to be used: for this context, or by default while there is none.
    if (QString &use = m_context.file.isEmpty() ? m_default : m_assigned; m_drafts.isEmpty() && use.isEmpty())
        use = profile.id;
    m_drafts.append(profile);
    m_list->addItem(profile.name);
    m_list->setCurrentRow(m_list->count() - 1);
    m_form->focusName();
    m_notice->hide();
}

void ProxyDialog::duplicate()
{
    keepEdits();
    const ProxyProfile original = m_drafts.at(m_row);
    m_workspace.profiles().password(original.id, this)->then([this, original](const Result<QString> &stored) {
        ProxyProfile copy = original;
        copy.id.clear();
        if (stored && !copy.server.password && keepsStoredPassword(original))
            copy.server.password = *stored;
        add(copy);
    });
}

void ProxyDialog::removeCurrent()
{
    const int row = std::exchange(m_row, -1);
    const QString id = m_drafts.takeAt(row).id;
    m_removed.append(id);
    if (m_assigned == id)
        m_fallback.clear();
    for (QString *use : {&m_assigned, &m_fallback, &m_default}) {
        if (*use == id)
            use->clear();
    }
    const QSignalBlocker blocker(m_list);
    delete m_list->takeItem(row);
    showRow(m_list->currentRow());
}

void ProxyDialog::importEnvironment()
{
    if (const Result<ProxyProfile> profile = ProxyProfile::fromEnvironment(m_workspace.environment()))
        add(*profile);
    else
        complain(profile.error());
}

void ProxyDialog::chooseFile(bool toSave)
{
    auto *dialog = new QFileDialog(this, toSave ? tr("Export proxy profiles") : tr("Import proxy profiles"), {},
                                   tr("Proxy profiles (*.json);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(toSave ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setDefaultSuffix(u"json"_s);
    connect(dialog, &QFileDialog::fileSelected, this, toSave ? &ProxyDialog::exportFile : &ProxyDialog::importFile);
    dialog->open();
}

void ProxyDialog::importFile(const QString &path)
{
    runOnWorker<QList<ProxyProfile>>(this, [path](Worker &) {
        return ProxyProfiles::imported(path);
    })->then([this](const Result<QList<ProxyProfile>> &profiles) {
        if (!profiles) {
            complain(profiles.error());
            return;
        }
        for (const ProxyProfile &profile : *profiles)
            add(profile);
        const auto waiting = std::ranges::find(std::as_const(m_drafts), true, &ProxyProfile::awaitsApproval);
        if (waiting != m_drafts.cend())
            m_list->setCurrentRow(int(waiting - m_drafts.cbegin()));
    });
}

void ProxyDialog::exportFile(const QString &path)
{
    if (!checkDrafts()) // A password may have been pasted into a field that is exported.
        return;
    runOnWorker<Done>(this, [path, content = ProxyProfiles::exported(m_drafts)](Worker &) {
        return writeAtomically(path, content);
    })->then([this, path](const Result<Done> &written) {
        if (written)
            m_notice->present("passed", Tone::Good, {}, tr("Exported to %1, without passwords.").arg(path));
        else
            complain(written.error());
    });
}

void ProxyDialog::test()
{
    keepEdits();
    const ProxyProfile &profile = m_drafts.at(m_row);
    const Context *context = m_workspace.kubeConfigs().config().find(m_context);
    const Result<Done> ready =
        context ? profile.validate()
                : Error(Error::Kind::Invalid, tr("Choose a context first: the test connects to its cluster."));
    if (!ready) {
        complain(ready.error());
        return;
    }
    Result<QList<ProxyProfile>> chain = profile.profilesBefore(m_drafts);
    if (!chain) {
        complain(chain.error());
        return;
    }
    m_notice->hide();
    chain->append(profile);
    QString before;
    for (ProxyProfile &tried : *chain) {
        m_tested.append(tried.server);
        if (!keepsStoredPassword(tried))
            tried.id = ProxyProfiles::newId();
        tried.via = std::exchange(before, tried.id);
    }
    const ProxyProfile last = chain->takeLast();
    const ClusterPtr trial = m_workspace.trialCluster(m_context, last, *chain);
    trial->retryProxyLogin();
    m_desk.run(CommandId::doctor, Subject{trial}.from(this));
}

bool ProxyDialog::checkDrafts()
{
    keepEdits();
    QSet<QString> names;
    for (int row = 0; row < m_drafts.size(); ++row) {
        const ProxyProfile &profile = m_drafts.at(row);
        Result<Done> valid = names.contains(profile.name)
                               ? Error(Error::Kind::Invalid, tr("Two profiles are named \"%1\".").arg(profile.name))
                               : profile.validate();
        names.insert(profile.name);
        if (const Result<QList<ProxyProfile>> before = profile.profilesBefore(m_drafts); valid && !before)
            valid = before.error();
        if (!valid) {
            m_list->setCurrentRow(row);
            complain(valid.error());
            return false;
        }
    }
    return true;
}

void ProxyDialog::accept()
{
    if (!checkDrafts())
        return;
    if (const Settings &settings = m_workspace.settings(); settings.state() == Settings::State::Lost) {
        complain(*settings.problem());
        return;
    }

    ProxyProfiles &profiles = m_workspace.profiles();
    bool retry = false;
    for (const QString &id : std::as_const(m_removed))
        profiles.remove(id);
    // Each after those that it goes through, so that what is stored never has a loop or a gap.
    QList<ProxyProfile> ordered = m_drafts;
    std::ranges::stable_sort(ordered, {},
                             [this](const ProxyProfile &each) { return each.profilesBefore(m_drafts)->size(); });
    for (const ProxyProfile &profile : std::as_const(ordered)) {
        if (m_profilesAtFirst.contains(profile))
            continue;
        if (!keepsStoredPassword(profile))
            profiles.forgetPassword(profile.id);
        if (const Result<QString> saved = profiles.save(profile); !saved) { // Another program has changed its chain.
            complain(saved.error());
            return;
        }
        if (!profile.needsPassword() || !profile.server.password)
            continue;
        profiles.setPassword(profile.id, *profile.server.password);
        // Typing a password asks for it to be tried, but one that Test has just tried has had its turn.
        if (isOnTheWay(profile.id) && !m_tested.contains(profile.server) && !m_context.file.isEmpty())
            retry = true;
    }
    if (m_default != m_defaultAtFirst)
        profiles.setDefault(m_default);
    if (!m_context.file.isEmpty() && (m_assigned != m_assignedAtFirst || m_fallback != m_fallbackAtFirst))
        m_workspace.chooseProfile(m_context, m_assigned, m_fallback);
    if (retry)
        m_workspace.cluster(m_context)->retryProxyLogin();
    QDialog::accept();
}

bool ProxyDialog::isOnTheWay(const QString &id) const
{
    return std::ranges::any_of(m_drafts, [&](const ProxyProfile &last) {
        if (last.id != m_assigned && last.id != m_fallback)
            return false;
        return std::ranges::count(QList{last} + *last.profilesBefore(m_drafts), id, &ProxyProfile::id) > 0;
    });
}

bool ProxyDialog::keepsStoredPassword(const ProxyProfile &draft) const
{
    const std::optional<ProxyProfile> stored = m_workspace.profiles().byId(draft.id);
    return !stored || draft.mayKeepPasswordOf(*stored);
}

void ProxyDialog::complain(const Error &error)
{
    m_notice->present("failed", Tone::Bad, {}, error.message, error.advice);
}

} // namespace Podhatch
