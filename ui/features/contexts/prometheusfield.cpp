#include "ui/features/contexts/prometheusfield.h"

#include "core/usage/prometheus.h"
#include "ui/kit/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace Podhatch {

PrometheusField::PrometheusField(Settings &settings, ClusterPtr cluster, QWidget *parent)
    : QWidget(parent)
    , m_settings(settings)
    , m_cluster(std::move(cluster))
    , m_field(new QLineEdit(Prometheus::storedText(settings, m_cluster->id())))
    , m_note((new TextLabel)->paragraph()->atMost(5))
{
    m_field->setObjectName("prometheusField");
    m_field->setAccessibleName(tr("Prometheus"));
    m_field->setPlaceholderText(tr("namespace/service:port"));
    m_field->setMaxLength(400);
    m_note->setObjectName("prometheusNote");
    m_note->setAlignment(Qt::AlignTop);
    m_note->setFixedWidth(420);
    m_note->setMinimumHeight(3 * fontMetrics().lineSpacing()); // So that an answer seldom moves the buttons.
    auto *label = new QLabel(tr("Pro&metheus"));
    label->setBuddy(m_field);
    auto *button = new QPushButton(tr("C&heck"));
    button->setObjectName("checkPrometheusButton");

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(0, 2 * Metric::step, 0, 0);
    layout->addWidget(label, 0, 0);
    layout->addWidget(m_field, 0, 1);
    layout->addWidget(button, 0, 2);
    layout->addWidget(m_note, 1, 0, 1, 3);
    layout->setColumnStretch(1, 1);
    explain();

    connect(button, &QPushButton::clicked, this, &PrometheusField::check);
    connect(m_field, &QLineEdit::editingFinished, this, &PrometheusField::store);
    connect(m_field, &QLineEdit::textEdited, this, [this, button] {
        button->setDefault(true);
        delete m_checking;
        explain();
    });
}

void PrometheusField::explain()
{
    m_note->setTone(Tone::Muted);
    m_note->setText(tr("The service of a Prometheus in this cluster, such as monitoring/prometheus:9090. With one, "
                       "charts show up to a day. Without, they show what Podhatch has seen."));
    m_field->setAccessibleDescription(m_note->text());
}

bool PrometheusField::store()
{
    const QString text = m_field->text().trimmed();
    if (const Result<Prometheus> prometheus = Prometheus::parse(text);
        !prometheus && !text.isEmpty() && m_field->isModified()) {
        m_note->setTone(Tone::Bad);
        m_note->setText(tr("This is not saved. %1").arg(prometheus.error().text()));
        return false;
    }
    // Only what was typed here: another program may have changed it since the dialog opened.
    if (m_field->isModified())
        Prometheus::store(m_settings, m_cluster->id(), text);
    m_field->setModified(false);
    return true;
}

void PrometheusField::check()
{
    const auto say = [this](const QString &text, Tone tone) {
        m_note->setTone(tone);
        m_note->setText(text);
        m_field->setAccessibleDescription(text);
    };
    if (!store())
        return;
    const Result<Prometheus> prometheus = Prometheus::parse(m_field->text());
    if (!prometheus) {
        say(tr("No Prometheus is named, so charts show what Podhatch has seen."), Tone::Muted);
        return;
    }
    say(tr("Asking Prometheus…"), Tone::Muted);
    delete m_checking;
    m_checking = checkPrometheus(m_cluster, *prometheus, this)->then([this, say](const Result<Done> &checked) {
        m_checking.clear();
        if (checked)
            say(tr("Prometheus answers, and has figures of containers."), Tone::Good);
        else
            say(checked.error().text(), Tone::Bad);
    });
}

} // namespace Podhatch
