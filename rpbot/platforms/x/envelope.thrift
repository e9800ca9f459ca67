// The parts of an X Chat event that the dealer looks at. Only numbers and types matter on the wire.

struct Content {
    100: optional binary body
    101: optional string key_version
    112: optional i16 format
}

struct WrappedKey {
    1: optional string account
    2: optional string sealed
    3: optional string identity_version
}

struct KeyChange {
    1: optional string key_version
    2: optional list<WrappedKey> wrapped
}

struct Accounts {
    1: optional list<string> ids
}

struct MemberChange {
    5: optional Accounts added
    7: optional Accounts removed
}

struct GroupChange {
    1: optional MemberChange members
}

struct Failure {
    1: optional i32 code
}

struct Detail {
    1: optional Content content
    3: optional KeyChange key_change
    4: optional GroupChange group_change
    5: optional Failure failure
}

struct Signature {
    1: optional string value
    2: optional string identity_version
    3: optional string layout
}

struct Envelope {
    1: optional string sequence
    2: optional string message_id
    3: optional string sender
    4: optional string conversation
    6: optional string sent_at_ms
    7: optional Detail detail
    9: optional Signature signature
    10: optional string previous
}
