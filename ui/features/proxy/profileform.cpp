#include "ui/features/proxy/profileform.h"

#include "core/base/text.h"
#include "core/route/bypasslist.h"
#include "ui/features/proxy/chainview.h"
#include "ui/kit/notice.h"
#include "ui/kit/widgets.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QTextBoundaryFinder>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The type list holds these schemes in their order, then the two choices that name no proxy.
const QStringList listedSchemes{u"http"_s, u"https"_s, u"socks5"_s, u"ssh"_s, u"command"_s};
constexpr int systemIndex = 5;
constexpr int directIndex = 6;
constexpr int usualProxyPort = 3128;

int typeIndexOf(const ProxyProfile &profile)
{
    if (profile.mode == ProxyProfile::Mode::Manual)
        return int(listedSchemes.indexOf(profile.server.scheme));
    return profile.mode == ProxyProfile::Mode::System ? systemIndex : directIndex;
}

ProxyProfile::Mode modeAt(int typeIndex)
{
    if (typeIndex < systemIndex)
        return ProxyProfile::Mode::Manual;
    return typeIndex == systemIndex ? ProxyProfile::Mode::System : ProxyProfile::Mode::Direct;
}

} // namespace

ProfileForm::ProfileForm(QWidget *parent)
    : QWidget(parent)
    , m_layout(new QFormLayout)
    , m_chain(new ChainView)
    , m_approval(new Notice(Notice::Form::Banner))
{
    m_layout->setContentsMargins({});
    m_layout->setVerticalSpacing(2 * Metric::step);
    m_layout->setHorizontalSpacing(4 * Metric::step);
    m_approval->setObjectName("profileApproval");
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3 * Metric::step);
    column->addWidget(m_chain);
    column->addWidget(m_approval);
    column->addLayout(m_layout);
    m_name = addField(tr("&Name"), "profileName", {});

    m_type = new QComboBox;
    m_type->setObjectName("profileType");
    m_type->addItems({tr("HTTP"), tr("HTTPS (TLS to the proxy)"), tr("SOCKS5"), tr("SSH bastion"), tr("Tunnel command"),
                      tr("System settings"), tr("Direct (no proxy)")});
    m_layout->addRow(tr("T&ype"), m_type);

    m_host = new QLineEdit;
    m_host->setObjectName("profileHost");
    m_port = new QSpinBox;
    m_port->setObjectName("profilePort");
    m_port->setRange(1, 65535);
    m_port->setButtonSymbols(QSpinBox::NoButtons);
    auto *portLabel = new QLabel(tr("P&ort"));
    portLabel->setBuddy(m_port);
    m_addressRow = new QWidget;
    m_addressRow->setFocusProxy(m_host);
    auto *address = new QHBoxLayout(m_addressRow);
    address->setContentsMargins({});
    address->addWidget(m_host, 1);
    address->addWidget(portLabel);
    address->addWidget(m_port);
    m_host->setAccessibleName(tr("Host"));
    m_layout->addRow(tr("&Host"), m_addressRow);

    m_user = addField(tr("&User"), "profileUser", {});
    m_password = addField(tr("&Password"), "profilePassword", {});
    m_password->setEchoMode(QLineEdit::Password);
    QAction *reveal = m_password->addAction(icon("eye", Tone::Muted), QLineEdit::TrailingPosition);
    reveal->setText(tr("Show the password"));
    connect(reveal, &QAction::triggered, this, [this] {
        m_password->setEchoMode(m_password->echoMode() == QLineEdit::Password ? QLineEdit::Normal
                                                                              : QLineEdit::Password);
    });
    m_auth = new QComboBox;
    m_auth->addItems({tr("Basic: suits most proxies"), tr("Automatic: also Kerberos, NTLM and Digest")});
    m_layout->addRow(tr("&Login"), m_auth);

    addProgramFields();

    m_bypass = addField(tr("&Bypass"), "profileBypass", u".corp.example, 10.0.0.0/8"_s);
    m_bypassWarning = (new TextLabel({}, Tone::Warning))->elidedAtEnd();
    m_layout->addRow(QString(), m_bypassWarning);
    const QString certificates = tr("Certificates (*.crt *.pem *.cer);;All files (*)");
    m_proxyCa =
        addFileField(tr("Proxy &CA"), "profileProxyCa", tr("If the system does not trust the proxy"), certificates);
    m_inspectionCa =
        addFileField(tr("&Inspection CA"), "profileInspectionCa", tr("Only if the proxy inspects TLS"), certificates);
    m_share = new QCheckBox(tr("&Give the password to login plugins too, such as kubelogin"));
    m_share->setToolTip(tr("Plugins get it in HTTPS_PROXY, where other programs that you run can read it."));
    m_layout->addRow(QString(), m_share);

    const auto changed = [this] {
        if (m_loading)
            return;
        showFieldsThatApply();
        emit edited();
    };
    connect(m_password, &QLineEdit::textEdited, this, [this] { m_passwordKnown = true; });
    for (QLineEdit *field :
         {m_name, m_host, m_user, m_password, m_bypass, m_proxyCa, m_inspectionCa, m_command, m_sshConfig})
        connect(field, &QLineEdit::textChanged, this, changed);
    connect(m_type, &QComboBox::currentIndexChanged, this, &ProfileForm::followType);
    for (const QComboBox *list : {m_type, m_via})
        connect(list, &QComboBox::currentIndexChanged, this, changed);
    connect(m_host, &QLineEdit::editingFinished, this, &ProfileForm::splitAddress);
    // A pasted URL is split at once, so that its password does not stay on show.
    connect(m_host, &QLineEdit::textEdited, this, [this, length = qsizetype(0)](const QString &text) mutable {
        if (text.size() > std::exchange(length, text.size()) + 8)
            splitAddress();
    });
    setProfile({}, false, {}); // With the fields of every type on show, it would ask for more height than a laptop has.
}

void ProfileForm::addProgramFields()
{
    m_command = addField(tr("Co&mmand"), "profileCommand", u"ssh -W %h:%p jump.example"_s);
    m_command->setFont(fixedFont());
    m_commandHint =
        (new TextLabel(tr("%h is the host and %p the port. It runs without a shell."), Tone::Muted))->elidedAtEnd();
    m_layout->addRow(QString(), m_commandHint);
    m_sshConfig = addFileField(tr("SSH con&fig"), "profileSshConfig", u"~/.ssh/config"_s, tr("All files (*)"));
    m_via = new QComboBox;
    m_via->setObjectName("profileVia");
    m_via->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_layout->addRow(tr("Th&rough"), m_via);
}

// One that has been deleted stays on the list, so that the profile never loses a hop unseen.
void ProfileForm::fillVia()
{
    m_via->clear();
    m_via->addItem(tr("Nothing: connect from this computer"), QString());
    for (const ProxyProfile &other : std::as_const(m_all)) {
        if (other.id != m_base.id && other.mode != ProxyProfile::Mode::Direct)
            m_via->addItem(printable(other.name), other.id);
    }
    if (m_via->findData(m_base.via) < 0)
        m_via->addItem(tr("A profile that is missing"), m_base.via);
    m_via->setCurrentIndex(m_via->findData(m_base.via));
}

// A bastion's port is usually left to ssh.
void ProfileForm::followType()
{
    const bool isBastion = listedSchemes.value(m_type->currentIndex()) == ProxyServer::sshScheme;
    const int port = m_port->value();
    m_port->setMinimum(isBastion ? 0 : 1);
    m_port->setSpecialValueText(isBastion ? tr("usual") : QString());
    if (port == (isBastion ? usualProxyPort : 0))
        m_port->setValue(isBastion ? 0 : usualProxyPort);
    m_host->setPlaceholderText(isBastion ? tr("A host, or a name from your SSH config")
                                         : tr("A host name, or paste a whole URL"));
    m_user->setPlaceholderText(isBastion ? tr("Empty for the one that ssh would use")
                                         : tr("Empty if the proxy wants no login"));
}

QLineEdit *ProfileForm::addField(const QString &label, const char *objectName, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setObjectName(objectName);
    field->setPlaceholderText(placeholder);
    m_layout->addRow(label, field);
    return field;
}

QLineEdit *ProfileForm::addFileField(const QString &label, const char *objectName, const QString &placeholder,
                                     const QString &files)
{
    QLineEdit *field = addField(label, objectName, placeholder);
    QAction *browse = field->addAction(icon("folder", Tone::Muted), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, [this, field, files] {
        auto *dialog = new QFileDialog(this, tr("Choose a file"), field->text(), files);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
        dialog->open();
    });
    return field;
}

void ProfileForm::setProfile(const ProxyProfile &profile, bool isStored, const QList<ProxyProfile> &all)
{
    const QScopedValueRollback loading(m_loading, true);
    m_base = profile;
    m_name->setText(profile.name);
    m_type->setCurrentIndex(typeIndexOf(profile));
    followType();
    m_host->setText(profile.server.isCommand() ? QString() : profile.server.address.host);
    m_port->setValue(profile.server.address.port == 0 && !profile.server.isBastion() ? usualProxyPort
                                                                                     : profile.server.address.port);
    m_command->setText(profile.command);
    m_command->setCursorPosition(0);
    m_sshConfig->setText(profile.sshConfigFile);
    m_all = all;
    fillVia();
    m_user->setText(profile.server.user);
    m_passwordKnown = profile.server.password.has_value();
    m_password->setText(profile.server.password.value_or(QString()));
    m_password->setEchoMode(QLineEdit::Password);
    m_isStored = isStored;
    m_auth->setCurrentIndex(int(profile.server.auth));
    m_bypass->setText(profile.bypass);
    m_proxyCa->setText(profile.proxyCaFile);
    m_inspectionCa->setText(profile.inspectionCaFile);
    m_share->setChecked(profile.sharePasswordWithPlugins);
    showFieldsThatApply();
}

ProxyProfile ProfileForm::profile() const
{
    const int type = m_type->currentIndex();
    ProxyProfile profile = m_base;
    profile.name = m_name->text().trimmed();
    profile.mode = modeAt(type);
    profile.server = {type < systemIndex ? listedSchemes.value(type, m_base.server.scheme) : u"http"_s,
                      {m_host->text().trimmed().toLower(), quint16(m_port->value())},
                      m_user->text(),
                      m_passwordKnown ? std::optional(m_password->text()) : std::nullopt,
                      ProxyServer::Auth(m_auth->currentIndex())};
    profile.bypass = m_bypass->text().trimmed();
    profile.proxyCaFile = profile.server.scheme == "https"_L1 ? m_proxyCa->text().trimmed() : QString();
    profile.inspectionCaFile = m_inspectionCa->text().trimmed();
    profile.sharePasswordWithPlugins = m_share->isChecked();
    profile.via = type < systemIndex && !profile.server.isCommand() ? m_via->currentData().toString() : QString();
    profile.command.clear();
    profile.sshConfigFile = profile.server.isBastion() ? m_sshConfig->text().trimmed() : QString();
    if (profile.sshConfigFile.startsWith("~/"_L1))
        profile.sshConfigFile.replace(0, 1, QDir::homePath());
    if (profile.server.isBastion())
        profile.server = {
            profile.server.scheme, {m_host->text().trimmed(), profile.server.address.port}, profile.server.user};
    if (profile.server.isCommand())
        profile.setCommand(m_command->text().trimmed());
    return profile;
}

void ProfileForm::focusName()
{
    m_name->setFocus();
    m_name->selectAll();
}

void ProfileForm::splitAddress()
{
    const QString text = m_host->text().trimmed();
    const bool isBastion = listedSchemes.value(m_type->currentIndex()) == ProxyServer::sshScheme;
    const Result<ProxyServer> parsed = ProxyServer::fromUrl(
        isBastion && !text.contains("://"_L1) ? "ssh://"_L1 + text : text, ProxyServer::Schemes::OfAnyHop);
    if (isValidHost(text) || !parsed || parsed->isCommand())
        return;
    if (text.contains("://"_L1))
        m_type->setCurrentIndex(int(listedSchemes.indexOf(parsed->scheme)));
    m_port->setValue(parsed->address.port);
    if (parsed->hasLogin())
        m_user->setText(parsed->user);
    if (parsed->password) {
        m_passwordKnown = true;
        m_password->setText(*parsed->password);
    }
    m_host->setText(parsed->address.host);
}

void ProfileForm::showFieldsThatApply()
{
    const int type = m_type->currentIndex();
    m_password->setPlaceholderText(m_isStored && profile().mayKeepPasswordOf(m_base)
                                       ? tr("Unchanged")
                                       : tr("Kept in the keychain, or else in memory"));
    const QString warning = BypassList(m_bypass->text()).warnings().value(0);
    m_bypassWarning->setText(
        warning.left(QTextBoundaryFinder(QTextBoundaryFinder::Sentence, warning).toNextBoundary()).trimmed());
    m_bypassWarning->setToolTip(plainToolTip(warning));
    const ProxyProfile shown = profile();
    const bool isProxy = type != directIndex && shown.server.isProxy();
    const bool hasAddress = type < systemIndex && !shown.server.isCommand();
    for (QWidget *field : std::initializer_list<QWidget *>{m_password, m_inspectionCa, m_share})
        m_layout->setRowVisible(field, isProxy);
    for (QWidget *field : std::initializer_list<QWidget *>{m_command, m_commandHint})
        m_layout->setRowVisible(field, shown.server.isCommand());
    m_layout->setRowVisible(m_addressRow, hasAddress);
    m_layout->setRowVisible(m_via, hasAddress && m_via->count() > 1);
    m_layout->setRowVisible(m_user, isProxy || shown.server.isBastion());
    m_layout->setRowVisible(m_sshConfig, shown.server.isBastion());
    m_layout->setRowVisible(m_auth, isProxy && listedSchemes.value(type) != "socks5"_L1);
    m_layout->setRowVisible(m_proxyCa, listedSchemes.value(type) == "https"_L1);
    m_layout->setRowVisible(m_bypass, type != directIndex);
    m_layout->setRowVisible(m_bypassWarning, type != directIndex && !warning.isEmpty());
    m_chain->setChain(shown, m_all);
    showApproval(shown);
}

// The field may be too short for the command, so this shows all of it.
void ProfileForm::showApproval(const ProxyProfile &profile)
{
    const bool isWanted = profile.awaitsApproval && profile.runsOwnChoice();
    if (isWanted) {
        m_approval->present("warning", Tone::Warning,
                            profile.server.isCommand()
                                ? tr("This imported profile runs a command as you")
                                : tr("This imported profile names an SSH config, which can run commands as you"),
                            printable(profile.server.isCommand() ? profile.command : profile.sshConfigFile),
                            tr("Nothing runs until you allow it. Do so only if you trust where it came from."));
        m_approval->addButton(tr("Allow it"), "approveProfileButton", [this] {
            m_base.awaitsApproval = false;
            showFieldsThatApply();
            emit edited();
        });
    }
    m_approval->setVisible(isWanted);
}

} // namespace Podhatch
